#pragma once

#include <grpcpp/server_context.h>

#include <list>
#include <mutex>
#include <optional>
#include <set>
#include <stop_token>
#include <string>

#include "daemon/service/caller.h"
#include "daemon/service/resources.h"

namespace astar::daemon {

// What the gRPC calls of a Server share as it stops.
struct Drain {
  // The ports of the clients that have a call open, with 0 for Unix sockets.
  std::set<int> busy_ports();

  std::stop_source unready;   // health is NOT_SERVING
  std::stop_source finished;  // no calls are left, so health watches end too
  std::mutex mutex;           // guards the list
  std::list<grpc::ServerContext*> open_calls;
};

// What the services of one gRPC server share.
struct GrpcScope {
  Resources& resources;
  Drain& drain;
  std::string refusal;  // if not empty, why this server's clients get only health checks
  Quota watchers;       // streams of health and reflection
};

// The client of the call that this thread is handling. gRPC sends the status, and a unary call's reply, after
// the handler has returned, on the same thread and with no timeout. This object lasts until that is done.
class GrpcCaller final : public Caller {
 public:
  // Must come before the process's first gRPC server is built, and may be repeated.
  static void install();

  // Runs `handler(GrpcCaller&)`, and has what gRPC sends afterwards count as waiting for the client.
  template <class Handler>
  static grpc::Status serve(GrpcScope& scope, grpc::ServerContext* context, const Handler& handler) {
    GrpcCaller& caller = current().emplace(scope, *context);
    grpc::Status status = handler(caller);
    caller.last_reply_.emplace(scope.resources.stalls, [context] { context->TryCancel(); });
    return status;
  }

  GrpcCaller(GrpcScope& scope, grpc::ServerContext& context)
      : scope_(scope), context_(context), thread_(scope.resources.call_threads) {}
  ~GrpcCaller() override;

  std::string_view authorization() const override;
  void admit() override;
  bool cancelled() override;
  void cancel() override { context_.TryCancel(); }
  std::shared_ptr<grpc::ClientContext> onward_context() override {
    return grpc::ClientContext::FromServerContext(context_);
  }

  // Throws PERMISSION_DENIED if the client gets only health checks.
  void check_user() const;
  // Has a daemon that is stopping leave the connection open for this call. `admit` does it too.
  void keep_connection();

 private:
  static std::optional<GrpcCaller>& current();

  GrpcScope& scope_;
  grpc::ServerContext& context_;
  Quota::Share thread_;
  std::optional<std::list<grpc::ServerContext*>::iterator> listed_;
  std::optional<StallWatch::Wait> last_reply_;
  std::mutex asking_;
};

}  // namespace astar::daemon
