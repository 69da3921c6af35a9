#pragma once

#include "daemon/http/listener.h"
#include "daemon/server/server.h"

namespace astar::daemon::viewer {

// Serves the page, and the bridge through which it calls the services of `server`.
void add_routes(http::Listener& listener, Server& server);

// POST /api/METHOD for the gRPC methods that carry whole maps and traces, which would be too slow as JSON.
// The request and the reply are records (records.h), and the last of the reply is "status:CODE", with gRPC's
// code and message. The services see the caller's token.
void add_bridge(http::Listener& listener, Server& server);

}  // namespace astar::daemon::viewer
