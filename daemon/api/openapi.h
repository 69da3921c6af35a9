#pragma once

#include <span>
#include <string>

#include "daemon/api/route.h"

namespace astar::daemon::api {

// openapi.json, which has the schemas of replies, with an operation added for each route. Parameters get
// their types and their descriptions from the protos.
std::string describe_in_openapi(std::span<const Route> routes);

}  // namespace astar::daemon::api
