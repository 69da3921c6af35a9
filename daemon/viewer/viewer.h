#pragma once

#include "daemon/http/listener.h"
#include "daemon/server/server.h"

namespace astar::daemon::viewer {

// Serves the page, and the bridge through which it calls the services of `server`.
void add_routes(http::Listener& listener, Server& server);

}  // namespace astar::daemon::viewer
