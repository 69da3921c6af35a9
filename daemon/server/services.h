#pragma once

// Binds gRPC's two services to the daemon's methods.

#include "astar/v1/admin_service.grpc.pb.h"
#include "astar/v1/search_service.grpc.pb.h"
#include "daemon/server/grpc_caller.h"
#include "daemon/service/methods.h"

namespace astar::daemon {

template <class Generated>
class BoundService : public Generated::Service {
 public:
  explicit BoundService(GrpcScope& scope) : scope_(scope) {}

 protected:
  using Context = grpc::ServerContext;

  static auto reader(auto* stream) {
    return [stream](auto& request) { return stream->Read(&request); };
  }
  static auto writer(auto* stream) {
    return [stream](const auto& response) { return stream->Write(response); };
  }
  grpc::Status serve(Context* context, const auto& method, const auto& in, auto&& out) {
    return GrpcCaller::serve(scope_, context,
                             [&](Caller& caller) { return method.serve(scope_.resources, caller, in, out); });
  }

 private:
  GrpcScope& scope_;
};

class SearchService final : public BoundService<v1::SearchService> {
 public:
  using BoundService::BoundService;

  grpc::Status Search(Context* context, const v1::SearchRequest* in, v1::SearchResponse* out) override {
    return serve(context, kSearch, *in, *out);
  }
  grpc::Status StreamSearch(Context* context, const v1::StreamSearchRequest* in,
                            grpc::ServerWriter<v1::StreamSearchResponse>* out) override {
    return serve(context, kStreamSearch, *in, writer(out));
  }
  grpc::Status BatchSearch(Context* context, const v1::BatchSearchRequest* in,
                           grpc::ServerWriter<v1::BatchSearchResponse>* out) override {
    return serve(context, kBatchSearch, *in, writer(out));
  }
  grpc::Status StreamQueries(
      Context* context,
      grpc::ServerReaderWriter<v1::StreamQueriesResponse, v1::StreamQueriesRequest>* stream) override {
    return serve(context, kStreamQueries, reader(stream), writer(stream));
  }
  grpc::Status Reach(Context* context, const v1::ReachRequest* in,
                     grpc::ServerWriter<v1::ReachResponse>* out) override {
    return serve(context, kReach, *in, writer(out));
  }
  grpc::Status CostMatrix(Context* context, const v1::CostMatrixRequest* in,
                          grpc::ServerWriter<v1::CostMatrixResponse>* out) override {
    return serve(context, kCostMatrix, *in, writer(out));
  }
  grpc::Status ListHeuristics(Context* context, const v1::ListHeuristicsRequest* in,
                              v1::ListHeuristicsResponse* out) override {
    return serve(context, kListHeuristics, *in, *out);
  }
  grpc::Status ListMaps(Context* context, const v1::ListMapsRequest* in, v1::ListMapsResponse* out) override {
    return serve(context, kListMaps, *in, *out);
  }
  grpc::Status DescribeMap(Context* context, const v1::DescribeMapRequest* in,
                           v1::DescribeMapResponse* out) override {
    return serve(context, kDescribeMap, *in, *out);
  }
  grpc::Status DownloadMap(Context* context, const v1::DownloadMapRequest* in,
                           grpc::ServerWriter<v1::DownloadMapResponse>* out) override {
    return serve(context, kDownloadMap, *in, writer(out));
  }
  grpc::Status UploadMap(Context* context, grpc::ServerReader<v1::UploadMapRequest>* in,
                         v1::UploadMapResponse* out) override {
    return serve(context, kUploadMap, reader(in), *out);
  }
  grpc::Status ReleaseMap(Context* context, const v1::ReleaseMapRequest* in,
                          v1::ReleaseMapResponse* out) override {
    return serve(context, kReleaseMap, *in, *out);
  }
};

class AdminService final : public BoundService<v1::AdminService> {
 public:
  using BoundService::BoundService;

  grpc::Status PutMap(Context* context, grpc::ServerReader<v1::PutMapRequest>* in,
                      v1::PutMapResponse* out) override {
    return serve(context, kPutMap, reader(in), *out);
  }
  grpc::Status EditMap(Context* context, const v1::EditMapRequest* in, v1::EditMapResponse* out) override {
    return serve(context, kEditMap, *in, *out);
  }
  grpc::Status PrepareMap(Context* context, const v1::PrepareMapRequest* in,
                          grpc::ServerWriter<v1::PrepareMapResponse>* out) override {
    return serve(context, kPrepareMap, *in, writer(out));
  }
  grpc::Status RemoveMap(Context* context, const v1::RemoveMapRequest* in,
                         v1::RemoveMapResponse* out) override {
    return serve(context, kRemoveMap, *in, *out);
  }
  grpc::Status ReloadPlugins(Context* context, const v1::ReloadPluginsRequest* in,
                             v1::ReloadPluginsResponse* out) override {
    return serve(context, kReloadPlugins, *in, *out);
  }
};

}  // namespace astar::daemon
