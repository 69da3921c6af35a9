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

// The call NAME takes v1::NAMERequest, gives v1::NAMEResponse, and is served by the method kNAME. There is a
// macro for each of gRPC's four kinds of call.
#define ASTAR_UNARY(NAME)                                                                              \
  grpc::Status NAME(Context* context, const v1::NAME##Request* in, v1::NAME##Response* out) override { \
    return serve(context, k##NAME, *in, *out);                                                         \
  }
#define ASTAR_SERVER_STREAMING(NAME)                                        \
  grpc::Status NAME(Context* context, const v1::NAME##Request* in,          \
                    grpc::ServerWriter<v1::NAME##Response>* out) override { \
    return serve(context, k##NAME, *in, writer(out));                       \
  }
#define ASTAR_CLIENT_STREAMING(NAME)                                                                      \
  grpc::Status NAME(Context* context, grpc::ServerReader<v1::NAME##Request>* in, v1::NAME##Response* out) \
      override {                                                                                          \
    return serve(context, k##NAME, reader(in), *out);                                                     \
  }
#define ASTAR_BIDIRECTIONAL(NAME)                                                                       \
  grpc::Status NAME(Context* context,                                                                   \
                    grpc::ServerReaderWriter<v1::NAME##Response, v1::NAME##Request>* stream) override { \
    return serve(context, k##NAME, reader(stream), writer(stream));                                     \
  }

struct SearchService final : BoundService<v1::SearchService> {
  using BoundService::BoundService;

  ASTAR_UNARY(Search)
  ASTAR_SERVER_STREAMING(StreamSearch)
  ASTAR_SERVER_STREAMING(BatchSearch)
  ASTAR_BIDIRECTIONAL(StreamQueries)
  ASTAR_SERVER_STREAMING(Reach)
  ASTAR_SERVER_STREAMING(CostMatrix)
  ASTAR_SERVER_STREAMING(PlanFleet)
  ASTAR_UNARY(CheckFleet)
  ASTAR_UNARY(ListHeuristics)
  ASTAR_UNARY(ListMaps)
  ASTAR_UNARY(DescribeMap)
  ASTAR_SERVER_STREAMING(DownloadMap)
  ASTAR_CLIENT_STREAMING(UploadMap)
  ASTAR_UNARY(ReleaseMap)
};

struct AdminService final : BoundService<v1::AdminService> {
  using BoundService::BoundService;

  ASTAR_CLIENT_STREAMING(PutMap)
  ASTAR_UNARY(EditMap)
  ASTAR_SERVER_STREAMING(PrepareMap)
  ASTAR_UNARY(RemoveMap)
  ASTAR_UNARY(ReloadPlugins)
};

}  // namespace astar::daemon
