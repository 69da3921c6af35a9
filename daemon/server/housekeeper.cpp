#include "daemon/server/housekeeper.h"

#include <fmt/core.h>

#include <algorithm>

#include "daemon/sleep.h"
#include "solver/search/workspace.h"

namespace astar::daemon {
namespace {

void drop_stalled_clients(Resources& resources, Connections& connections) {
  const auto report = [&](std::string_view what, std::size_t count) {
    if (count == 0) return;
    resources.log(Severity::warning, fmt::format("{} because their client stalled: {}", what, count));
  };
  const Clock::time_point too_old = Clock::now() - resources.limits.stall;
  connections.look_for_jams();
  // A busy socket may by chance hold the same amount at every look, so a cancel must have failed as well.
  if (resources.stalls.has_stuck_wait()) {
    report("connections closed", connections.hang_up_jammed_since(too_old));
  }
  report("calls ended", resources.stalls.interrupt_older_than(too_old));
}

}  // namespace

void run_housekeeper(Resources& resources, Connections& connections, const std::stop_token& stop) {
  const Limits& limits = resources.limits;
  constexpr std::chrono::milliseconds kLongest = std::chrono::seconds(10);
  const auto period = std::min({limits.stall, limits.unnamed_map_idle, kLongest}) / 10;
  // Search memory is freed once it has lain unused from one of these releases to the next.
  constexpr std::chrono::seconds kReleaseInterval(4);
  Clock::time_point next_release;
  while (sleep_unless_stopped(period, stop)) {
    drop_stalled_clients(resources, connections);
    resources.maps.expire_unused_since(Clock::now() - limits.unnamed_map_idle);
    resources.plugins.tidy();
    if (Clock::now() < next_release) continue;
    next_release = Clock::now() + kReleaseInterval;
    resources.solver.workspaces().release_unused();
    resources.maps.release_unused_search_memory();
  }
}

}  // namespace astar::daemon
