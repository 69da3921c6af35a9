#pragma once

// Binds each method of the two services to its handler.

#include "astar/v1/admin_service.grpc.pb.h"
#include "astar/v1/search_service.grpc.pb.h"
#include "daemon/service/handlers.h"

namespace astar::daemon {

template <class Generated, Right kNeeded>
class BoundService : public Generated::Service {
 public:
  explicit BoundService(Resources& resources) : resources_(resources) {}

 protected:
  template <class Handler, class... Arguments>
  grpc::Status serve(grpc::ServerContext* context, std::string_view method, Handler handler,
                     Arguments*... arguments) {
    const auto run = [&](Call& call) { handler(call, *arguments...); };
    return Call::serve(resources_, *context, method, kNeeded, std::cref(run));
  }

 private:
  Resources& resources_;
};

class SearchService final : public BoundService<v1::SearchService, Right::search> {
 public:
  using BoundService::BoundService;

  grpc::Status Search(grpc::ServerContext* context, const v1::SearchRequest* request,
                      v1::SearchResponse* response) override {
    return serve(context, "Search", search, request, response);
  }
  grpc::Status StreamSearch(grpc::ServerContext* context, const v1::StreamSearchRequest* request,
                            Writer<v1::StreamSearchResponse>* out) override {
    return serve(context, "StreamSearch", stream_search, request, out);
  }
  grpc::Status BatchSearch(grpc::ServerContext* context, const v1::BatchSearchRequest* request,
                           Writer<v1::BatchSearchResponse>* out) override {
    return serve(context, "BatchSearch", batch_search, request, out);
  }
  grpc::Status StreamQueries(grpc::ServerContext* context, QueryStream* stream) override {
    return serve(context, "StreamQueries", stream_queries, stream);
  }
  grpc::Status Reach(grpc::ServerContext* context, const v1::ReachRequest* request,
                     Writer<v1::ReachResponse>* out) override {
    return serve(context, "Reach", reach, request, out);
  }
  grpc::Status CostMatrix(grpc::ServerContext* context, const v1::CostMatrixRequest* request,
                          Writer<v1::CostMatrixResponse>* out) override {
    return serve(context, "CostMatrix", cost_matrix, request, out);
  }
  grpc::Status ListHeuristics(grpc::ServerContext* context, const v1::ListHeuristicsRequest* request,
                              v1::ListHeuristicsResponse* response) override {
    return serve(context, "ListHeuristics", list_heuristics, request, response);
  }
  grpc::Status ListMaps(grpc::ServerContext* context, const v1::ListMapsRequest* request,
                        v1::ListMapsResponse* response) override {
    return serve(context, "ListMaps", list_maps, request, response);
  }
  grpc::Status DescribeMap(grpc::ServerContext* context, const v1::DescribeMapRequest* request,
                           v1::DescribeMapResponse* response) override {
    return serve(context, "DescribeMap", describe_map, request, response);
  }
  grpc::Status DownloadMap(grpc::ServerContext* context, const v1::DownloadMapRequest* request,
                           Writer<v1::DownloadMapResponse>* out) override {
    return serve(context, "DownloadMap", download_map, request, out);
  }
  grpc::Status UploadMap(grpc::ServerContext* context, Reader<v1::UploadMapRequest>* in,
                         v1::UploadMapResponse* response) override {
    return serve(context, "UploadMap", upload_map, in, response);
  }
  grpc::Status ReleaseMap(grpc::ServerContext* context, const v1::ReleaseMapRequest* request,
                          v1::ReleaseMapResponse* response) override {
    return serve(context, "ReleaseMap", release_map, request, response);
  }
};

class AdminService final : public BoundService<v1::AdminService, Right::admin> {
 public:
  using BoundService::BoundService;

  grpc::Status PutMap(grpc::ServerContext* context, Reader<v1::PutMapRequest>* in,
                      v1::PutMapResponse* response) override {
    return serve(context, "PutMap", put_map, in, response);
  }
  grpc::Status EditMap(grpc::ServerContext* context, const v1::EditMapRequest* request,
                       v1::EditMapResponse* response) override {
    return serve(context, "EditMap", edit_map, request, response);
  }
  grpc::Status PrepareMap(grpc::ServerContext* context, const v1::PrepareMapRequest* request,
                          Writer<v1::PrepareMapResponse>* out) override {
    return serve(context, "PrepareMap", prepare_map, request, out);
  }
  grpc::Status RemoveMap(grpc::ServerContext* context, const v1::RemoveMapRequest* request,
                         v1::RemoveMapResponse* response) override {
    return serve(context, "RemoveMap", remove_map, request, response);
  }
  grpc::Status ReloadPlugins(grpc::ServerContext* context, const v1::ReloadPluginsRequest* request,
                             v1::ReloadPluginsResponse* response) override {
    return serve(context, "ReloadPlugins", reload_plugins, request, response);
  }
};

}  // namespace astar::daemon
