#pragma once

#include <memory>

#include "daemon/http/listener.h"

namespace grpc {
class Channel;
}

namespace astar::daemon::viewer {

// Serves the page, and the bridge through which it calls the services on `channel`.
void add_routes(http::Listener& listener, const std::shared_ptr<grpc::Channel>& channel);

}  // namespace astar::daemon::viewer
