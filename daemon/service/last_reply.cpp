#include "daemon/service/last_reply.h"

#include <grpcpp/server.h>

#include <mutex>
#include <utility>

namespace astar::daemon {
namespace {

struct LastReply {
  LastReply(StallWatch& stalls, grpc::ServerContext& context, std::optional<Quota::Share> place)
      : wait(stalls, [&context] { context.TryCancel(); }), place(std::move(place)) {}

  StallWatch::Wait wait;
  std::optional<Quota::Share> place;
};

thread_local std::optional<LastReply> last_reply;

// An interceptor could tell the same, but adds a round through the completion queue to every operation.
struct EndOfCall final : grpc::Server::GlobalCallbacks {
  void PreSynchronousRequest(grpc::ServerContext* /*context*/) override {}
  void PostSynchronousRequest(grpc::ServerContext* /*context*/) override { last_reply.reset(); }
};

}  // namespace

void enable_last_reply_watches() {
  static std::once_flag once;
  std::call_once(once, [] { grpc::Server::SetGlobalCallbacks(new EndOfCall); });
}

void watch_last_reply(StallWatch& stalls, grpc::ServerContext& context, std::optional<Quota::Share> place) {
  last_reply.emplace(stalls, context, std::move(place));
}

}  // namespace astar::daemon
