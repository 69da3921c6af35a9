#include "daemon/housekeeper.h"

#include <fmt/core.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>

namespace astar::daemon {

Housekeeper::Housekeeper(Resources& resources)
    : resources_(resources), thread_([this](const std::stop_token& stop) { run(stop); }) {}

void Housekeeper::run(const std::stop_token& stop) {
  const Limits& limits = resources_.limits;
  constexpr std::chrono::milliseconds kLongest = std::chrono::seconds(10);
  const auto period = std::min({limits.stall, limits.unnamed_map_idle, kLongest}) / 10;
  std::mutex mutex;
  std::condition_variable_any sleep;
  std::unique_lock lock(mutex);
  while (!sleep.wait_for(lock, stop, period, [&stop] { return stop.stop_requested(); })) {
    if (const std::size_t ended = resources_.stalls.interrupt_older_than(Clock::now() - limits.stall)) {
      resources_.log(Severity::warning, fmt::format("calls ended because their client stalled: {}", ended));
    }
    resources_.maps.expire_unused_since(Clock::now() - limits.unnamed_map_idle);
    resources_.plugins.tidy();
  }
}

}  // namespace astar::daemon
