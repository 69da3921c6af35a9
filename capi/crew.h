#pragma once

#include <astar.h>

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <thread>

#include "solver/search/progress.h"

namespace astar::capi {

// Expansions between two looks at whether to stop: tens of microseconds, or a few milliseconds in Python.
inline constexpr std::uint64_t kSlice = 2048;

// The threads of one blocking call. It keeps the progress callback on the caller's thread, which is what lets
// Python handle Ctrl-C there, and stops all of them at the first failure.
class Crew {
 public:
  Crew(astar_progress_callback progress, void* user) : progress_(progress), user_(user) {}

  // Runs `work` on up to `threads` threads (0 for one per core), the caller's among them. Each takes jobs
  // until none is left. Throws what the first of them threw.
  void share(std::size_t jobs, std::uint32_t threads, const std::function<void()>& work);
  std::optional<std::size_t> take_job();

  // Runs `work` on another thread, for work that reports from threads of its own.
  void supervise(const std::function<void()>& work);
  // From any thread. Returns whether to go on.
  bool set_fraction(double fraction);

  // Reports if it is time to, and throws if the call is ending.
  void checkpoint();

  template <class Resumable>
  void finish(Resumable& job) {
    const bool may_stop = progress_ != nullptr || threads_ > 1;
    while (!job.advance(may_stop ? kSlice : kUnlimited)) checkpoint();
  }

 private:
  using Clock = std::chrono::steady_clock;

  void report();
  void run(std::size_t helpers, const std::function<void()>& work, bool caller_works);

  astar_progress_callback progress_;
  void* user_;
  std::thread::id caller_ = std::this_thread::get_id();
  std::optional<Clock::time_point> last_report_;
  std::size_t jobs_ = 0;
  std::size_t threads_ = 1;
  std::atomic<std::size_t> next_job_ = 0;
  std::atomic<double> fraction_ = 0;
  std::atomic<bool> stopped_ = false;
};

}  // namespace astar::capi
