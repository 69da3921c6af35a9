#pragma once

#include <astar.h>

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>

namespace astar::capi {

// Expansions between two looks at whether to stop: tens of microseconds, or a few milliseconds in Python.
inline constexpr std::uint64_t kSlice = 2048;

// Calls the caller's progress callback at the pace that the header promises.
class Reporter {
 public:
  Reporter(astar_progress_callback callback, void* user) : callback_(callback), user_(user) {}

  // Calls it if that is due, which in a short call it never is. Throws if it cancels.
  void report(double fraction);

  // For work that has fractions to tell: reports 0, runs `work`, which is given the solver's form of the
  // callback, and reports 1.
  void follow(const std::function<void(const std::function<bool(double)>& progress)>& work);

 private:
  using Clock = std::chrono::steady_clock;

  void call(double fraction);

  astar_progress_callback callback_;
  void* user_;
  std::optional<Clock::time_point> last_call_;
};

}  // namespace astar::capi
