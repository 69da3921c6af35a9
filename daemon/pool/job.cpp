#include "daemon/pool/job.h"

#include <algorithm>
#include <utility>

#include "solver/fail.h"

namespace astar::daemon {

Job::Job(WorkPool& pool, std::function<bool()> cancelled) : pool_(pool), cancelled_(std::move(cancelled)) {}

void Job::rest() {
  if (has_turn_) pool_.give_back_turn();
  if (working_) pool_.meter().worked(std::exchange(unreported_, {}));
  working_ = has_turn_ = false;
}

void Job::next_turn() {
  rest();
  if (search_.time >= pool_.search_time()) {
    fail(Fault::over_limit,
         "the search has passed the daemon's limit of {:.6} s; narrow it with max_cost or max_expansions",
         std::chrono::duration<double>(pool_.search_time()).count());
  }
  const Clock::time_point asked = Clock::now();
  has_turn_ =
      pool_.take_turn(worked_ < pool_.turn() ? WorkPool::Queue::fresh : WorkPool::Queue::long_running);
  now_ = Clock::now();
  pool_.meter().queued(now_ - asked);
  // Checking for a cancel costs more than a short search, so a call that has only just arrived skips it.
  if (now_ - cancel_checked_ >= pool_.turn()) {
    cancel_checked_ = now_;
    if (cancelled_()) {
      rest();
      fail(Fault::cancelled, "the call was cancelled");
    }
  }
  working_ = true;
  turn_ends_ = now_ + pool_.turn();
}

// Adapts the budget so that a slice takes from an eighth to a half of a turn, whatever an expansion costs.
void Job::measure(bool done) {
  const Clock::time_point began = std::exchange(now_, Clock::now());
  const Clock::duration took = now_ - began;
  worked_ += took;
  search_.time += took;
  unreported_.time += took;
  unmeasured_left_ = done && took < pool_.turn() / 16 ? kQuickRun : 0;
  if (took > pool_.turn() / 2) {
    budget_ = std::max<std::uint64_t>(1, budget_ * (pool_.turn() / 4) / took);
  } else if (!done && took < pool_.turn() / 8) {
    budget_ = std::min(budget_ * 4, kMaxBudget);
  }
}

}  // namespace astar::daemon
