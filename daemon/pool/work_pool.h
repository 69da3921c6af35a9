#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <mutex>

#include "daemon/meter.h"
#include "daemon/pool/quota.h"

namespace astar::daemon {

using Clock = std::chrono::steady_clock;

// Bounds how many threads search at once, by handing out turns. Work stays on the thread that its call
// arrived on, so a short search pays for no hand-over, and a thread that waits for its client holds no turn.
class WorkPool {
 public:
  // Work is fresh until it has used up a turn. The two queues are served alternately, so neither starves.
  enum class Queue : std::uint8_t { fresh, long_running };

  WorkPool(unsigned threads, std::size_t calls, Clock::duration turn,
           Clock::duration search_time = Clock::duration::max(), Meter& meter = Meter::none());

  // How many threads a request for `wanted` gets. 0 asks for all.
  unsigned threads_for(unsigned wanted) const { return wanted == 0 ? threads_ : std::min(wanted, threads_); }
  Clock::duration turn() const { return turn_; }
  // The most that one search may compute for.
  Clock::duration search_time() const { return search_time_; }
  Meter& meter() const { return meter_; }
  // One for each thread that is working, or waiting for a turn or a client. This is what bounds the queues.
  Quota& calls() { return calls_; }

  // Waits for a turn. If every turn is stuck in a step that cannot be sliced, such as a slow estimate, fresh
  // work goes ahead without one: this then returns false, and there is no turn to give back.
  bool take_turn(Queue queue);
  void give_back_turn();
  std::size_t waiting() const;

 private:
  struct Waiter;
  static constexpr int kTurnsUntilStuck = 10;

  unsigned threads_;
  Clock::duration turn_;
  Clock::duration search_time_;
  Meter& meter_;
  Quota calls_;

  mutable std::mutex mutex_;
  unsigned free_turns_;
  Clock::time_point last_turn_began_;
  std::array<std::deque<Waiter*>, 2> queues_;
  std::size_t last_served_ = 0;
};

}  // namespace astar::daemon
