#include "daemon/server/housekeeper.h"

#include <fmt/core.h>

#include <algorithm>

#include "daemon/sleep.h"
#include "solver/search/workspace.h"

namespace astar::daemon {

Housekeeper::Housekeeper(Resources& resources, Connections& connections)
    : resources_(resources),
      connections_(connections),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void Housekeeper::run(const std::stop_token& stop) {
  const Limits& limits = resources_.limits;
  constexpr std::chrono::milliseconds kLongest = std::chrono::seconds(10);
  const auto period = std::min({limits.stall, limits.unnamed_map_idle, kLongest}) / 10;
  // Search memory is freed once it has lain unused from one of these releases to the next.
  constexpr std::chrono::seconds kReleaseInterval(4);
  Clock::time_point next_release;
  while (sleep_unless_stopped(period, stop)) {
    drop_stalled_clients();
    resources_.maps.expire_unused_since(Clock::now() - limits.unnamed_map_idle);
    resources_.plugins.tidy();
    if (Clock::now() < next_release) continue;
    next_release = Clock::now() + kReleaseInterval;
    resources_.solver.workspaces().release_unused();
    resources_.maps.release_unused_search_memory();
  }
}

void Housekeeper::drop_stalled_clients() {
  const auto report = [this](std::string_view what, std::size_t count) {
    if (count == 0) return;
    resources_.log(Severity::warning, fmt::format("{} because their client stalled: {}", what, count));
  };
  const Clock::time_point too_old = Clock::now() - resources_.limits.stall;
  connections_.look_for_jams();
  // A busy socket may by chance hold the same amount at every look, so a cancel must have failed as well.
  if (resources_.stalls.has_stuck_wait()) {
    report("connections closed", connections_.hang_up_jammed_since(too_old));
  }
  report("calls ended", resources_.stalls.interrupt_older_than(too_old));
}

}  // namespace astar::daemon
