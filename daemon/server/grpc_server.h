#pragma once

#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>

#include <memory>
#include <string>

#include "daemon/descriptor.h"
#include "daemon/server/health.h"
#include "daemon/server/reflection.h"
#include "daemon/server/services.h"

namespace astar::daemon {

std::shared_ptr<grpc::ServerCredentials> credentials_for(const Tls& tls);

// One gRPC server with all the services. It opens no port, and is handed its connections.
class GrpcServer {
 public:
  // With a `refusal`, it answers health checks and refuses every other call in those words. Without
  // `credentials`, it cannot be given connections by `take`.
  GrpcServer(Resources& resources, Drain& drain, const std::shared_ptr<grpc::ServerCredentials>& credentials,
             const std::string& refusal);

  void take(int listener, Descriptor connection);
  grpc::Server& grpc() const { return *server_; }

 private:
  GrpcScope scope_;
  SearchService search_{scope_};
  AdminService admin_{scope_};
  Health health_{scope_};
  Reflection<grpc::reflection::v1::ServerReflection> reflection_{scope_};
  Reflection<grpc::reflection::v1alpha::ServerReflection> alpha_reflection_{scope_};
  std::unique_ptr<grpc::Server> server_;
  std::unique_ptr<grpc::experimental::ExternalConnectionAcceptor> acceptor_;
};

}  // namespace astar::daemon
