#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "solver/index/index.h"

namespace astar::indexing {

// The threads that build one index, and its progress. Only the thread that made the crew may call it. Every
// call that reports progress throws Fault::cancelled when the caller's callback says so.
class Crew {
 public:
  using Job = std::function<void(std::size_t item, unsigned worker)>;

  explicit Crew(const PrepareOptions& options);

  unsigned size() const { return static_cast<unsigned>(helpers_.size()) + 1; }

  // Begins a stage that takes the whole build's progress on to `end`.
  void begin_stage(double end);
  // Sets how much of the stage is done.
  void report(double fraction);
  // A chance to cancel, cheap enough for every turn of a loop.
  void poll() {
    if (++polls_ % 1024 == 0) report(fraction_);
  }
  void finish();

  // Runs the job on every item below `count`, dealing them out `batch` at a time.
  void for_each(std::size_t count, std::size_t batch, const Job& job);

 private:
  void help(const std::stop_token& stop, unsigned worker);
  void work(unsigned worker);
  void tell(double progress);

  std::function<bool(double)> progress_;
  double stage_begin_ = 0;
  double stage_end_ = 0;
  double fraction_ = 0;
  unsigned polls_ = 0;
  std::chrono::steady_clock::time_point next_report_;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  const Job* job_ = nullptr;
  std::size_t count_ = 0;
  std::size_t batch_ = 0;
  std::atomic<std::size_t> next_item_ = 0;
  unsigned busy_ = 0;
  std::exception_ptr failure_;
  std::vector<std::jthread> helpers_;  // last, so that they stop before the rest goes
};

// One worker's scratch memory, on cache lines of its own.
template <class T>
struct alignas(128) Padded {
  T value;
};

}  // namespace astar::indexing
