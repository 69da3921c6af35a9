#include "daemon/server/grpc_caller.h"

#include <grpcpp/server.h>

#include "solver/fail.h"
#include "wire/status.h"

namespace astar::daemon {

std::set<int> Drain::busy_ports() {
  const std::scoped_lock lock(mutex);
  std::set<int> ports;
  for (const grpc::ServerContext* call : open_calls) {
    const std::string peer = call->peer();
    ports.insert(peer.starts_with("ipv") ? std::stoi(peer.substr(peer.rfind(':') + 1)) : 0);
  }
  return ports;
}

std::optional<GrpcCaller>& GrpcCaller::current() {
  thread_local std::optional<GrpcCaller> caller;
  return caller;
}

void GrpcCaller::install() {
  // An interceptor could tell the same, but adds a round through the completion queue to every operation.
  struct EndOfCall final : grpc::Server::GlobalCallbacks {
    void PreSynchronousRequest(grpc::ServerContext* /*context*/) override {}
    void PostSynchronousRequest(grpc::ServerContext* /*context*/) override { current().reset(); }
  };
  static std::once_flag once;
  std::call_once(once, [] { grpc::Server::SetGlobalCallbacks(new EndOfCall); });
}

GrpcCaller::~GrpcCaller() {
  if (!listed_) return;
  const std::scoped_lock lock(scope_.drain.mutex);
  scope_.drain.open_calls.erase(*listed_);
}

std::string_view GrpcCaller::authorization() const {
  const auto found = context_.client_metadata().find("authorization");
  if (found == context_.client_metadata().end()) return {};
  return {found->second.data(), found->second.size()};
}

void GrpcCaller::check_user() const {
  if (!scope_.refusal.empty()) throw wire::StatusError(grpc::StatusCode::PERMISSION_DENIED, scope_.refusal);
}

void GrpcCaller::keep_connection() {
  const std::scoped_lock lock(scope_.drain.mutex);
  listed_ = scope_.drain.open_calls.insert(scope_.drain.open_calls.end(), &context_);
}

void GrpcCaller::admit() {
  check_user();
  if (!thread_.resize(1)) fail(Fault::over_limit, "clients have left too many replies unread; try again");
  keep_connection();
}

// Asking waits on the call's completion queue, and gRPC lets only six threads do that at once.
bool GrpcCaller::cancelled() {
  const std::scoped_lock lock(asking_);
  return context_.IsCancelled();
}

}  // namespace astar::daemon
