#pragma once

// gRPC sends a call's status, and a unary call's reply, after the handler has returned. It does so on the
// handler's thread, and waits for the client with no timeout.

#include <grpcpp/server_context.h>

#include <optional>

#include "daemon/pool/quota.h"
#include "daemon/pool/stall_watch.h"

namespace astar::daemon {

// Must come before the process's first gRPC server is built, and may be repeated.
void enable_last_reply_watches();

// For a handler that is about to return. Until gRPC has sent the rest, the call counts as waiting for its
// client, and `place` is kept.
void watch_last_reply(StallWatch& stalls, grpc::ServerContext& context,
                      std::optional<Quota::Share> place = {});

}  // namespace astar::daemon
