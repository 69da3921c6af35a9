#pragma once

#include "daemon/http/listener.h"
#include "daemon/metrics/prometheus_meter.h"
#include "daemon/security/tokens.h"
#include "daemon/server/server.h"

namespace astar::daemon {

// Adds /healthz, /readyz and /metrics. With `tokens`, /metrics needs one. All must outlive the listener.
void add_monitoring_routes(http::Listener& listener, const Server& server, PrometheusMeter& meter,
                           const Tokens* tokens);

}  // namespace astar::daemon
