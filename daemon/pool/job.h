#pragma once

#include <cstdint>
#include <functional>
#include <utility>

#include "daemon/pool/work_pool.h"

namespace astar::daemon {

// One thread's work for one call: it advances searches in slices, in turn with all other jobs.
class Job {
 public:
  // `cancelled` is asked between turns. When it says yes, the job throws Fault::cancelled.
  Job(WorkPool& pool, std::function<bool()> cancelled);
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job() { rest(); }

  // Advances a Search, a Reach or a MatrixRows by one slice. Returns true once it is done. Throws
  // Fault::over_limit once it has taken the pool's search time.
  template <class Resumable>
  bool step(Resumable& resumable) {
    if (!working_ || now_ >= turn_ends_) next_turn();
    const bool done = resumable.advance(budget_);
    if constexpr (requires { resumable.result().counters; }) {
      const std::uint64_t expanded =
          (done ? resumable.result().counters : resumable.progress().counters).expanded;
      unreported_.expansions += expanded - std::exchange(search_.expansions, expanded);
    }
    unreported_.searches += done ? 1 : 0;
    if (done && unmeasured_left_ > 0) {
      --unmeasured_left_;
    } else {
      measure(done);
    }
    return done;
  }

  template <class Resumable>
  void run(Resumable& resumable) {
    search_ = {};
    while (!step(resumable)) {
    }
  }

  // Gives up the turn. Call it before anything that may wait.
  void rest();
  // Makes the job count as fresh again, for a new request on a stream.
  void renew() { worked_ = {}; }
  // When the last slice that did not finish its work ended.
  Clock::time_point now() const { return now_; }

 private:
  void next_turn();
  void measure(bool done);

  // Small at first, since one expansion may take a slow plugin a long time.
  static constexpr std::uint64_t kFirstBudget = 16;
  static constexpr std::uint64_t kMaxBudget = 16'384;
  // Reading the clock is a noticeable part of an index look-up, so a run of them shares one reading.
  static constexpr unsigned kQuickRun = 7;

  WorkPool& pool_;
  std::function<bool()> cancelled_;
  std::uint64_t budget_ = kFirstBudget;
  unsigned unmeasured_left_ = 0;
  bool working_ = false;
  bool has_turn_ = false;
  Clock::time_point now_ = Clock::now();
  Clock::time_point turn_ends_;
  Clock::time_point cancel_checked_ = now_;
  Clock::duration worked_{};
  Work search_;  // on the present search
  Work unreported_;
};

}  // namespace astar::daemon
