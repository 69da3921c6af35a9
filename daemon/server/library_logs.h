#pragma once

#include "daemon/log.h"

namespace astar::daemon {

// Sends what gRPC and Protobuf have to say to the log, in its format. Clients can provoke most of it, as with
// a failed handshake or a garbled request, so it is logged at debug.
void capture_library_logs(Log log);

}  // namespace astar::daemon
