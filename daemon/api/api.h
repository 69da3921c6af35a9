#pragma once

#include "daemon/http/listener.h"
#include "daemon/server/server.h"

namespace astar::daemon::api {

// Serves the services of `server` as JSON, under /v1. docs/http.md is the manual.
void add_routes(http::Listener& listener, Server& server);

}  // namespace astar::daemon::api
