#pragma once

#include <stop_token>

#include "daemon/net/connections.h"
#include "daemon/service/resources.h"

namespace astar::daemon {

// Ends stalled calls, drops expired maps and frees idle memory, until it is asked to stop.
void run_housekeeper(Resources& resources, Connections& connections, const std::stop_token& stop);

}  // namespace astar::daemon
