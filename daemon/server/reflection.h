#pragma once

#include "daemon/server/grpc_caller.h"
#include "reflection.grpc.pb.h"
#include "reflection_alpha.grpc.pb.h"

namespace astar::daemon {

using ReflectionStream = grpc::ServerReaderWriter<grpc::reflection::v1::ServerReflectionResponse,
                                                  grpc::reflection::v1::ServerReflectionRequest>;

grpc::Status reflect(GrpcScope& scope, GrpcCaller& caller, ReflectionStream& stream);

// Either version of the standard reflection service. gRPC's own can neither refuse a caller with a reason nor
// bound its streams, and 1.51 has only the first version.
template <class Generated>
class Reflection final : public Generated::Service {
 public:
  explicit Reflection(GrpcScope& scope) : scope_(scope) {}

  grpc::Status ServerReflectionInfo(grpc::ServerContext* context, ReflectionStream* stream) override {
    return GrpcCaller::serve(scope_, context,
                             [&](GrpcCaller& caller) { return reflect(scope_, caller, *stream); });
  }

 private:
  GrpcScope& scope_;
};

}  // namespace astar::daemon
