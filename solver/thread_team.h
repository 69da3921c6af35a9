#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <limits>
#include <mutex>
#include <thread>
#include <vector>

namespace astar {

// The threads of one blocking piece of work, such as an index or a batch, and its progress. The thread that
// made the team is worker 0. Only it may call the team, `checkpoint` apart, and only it calls `progress`.
// Every call that reports progress throws Fault::cancelled when `progress` returns false.
class ThreadTeam {
 public:
  using Job = std::function<void(std::size_t item, unsigned worker)>;

  // `threads` is 0 for one per core. No more are started than there will be items.
  ThreadTeam(unsigned threads, std::function<bool(double)> progress,
             std::size_t most_items = std::numeric_limits<std::size_t>::max());
  ThreadTeam(const ThreadTeam&) = delete;
  ThreadTeam& operator=(const ThreadTeam&) = delete;
  ~ThreadTeam();

  unsigned size() const { return static_cast<unsigned>(helpers_.size()) + 1; }

  // Begins a stage that takes the whole work's progress on to `end`.
  void begin_stage(double end);
  // Sets how much of the stage is done.
  void report(double fraction);
  // A chance to cancel, cheap enough for every turn of a loop.
  void poll() {
    if (++polls_ % 1024 == 0) report(fraction_);
  }
  void finish();

  // Runs the job on every item below `count`, dealing them out `batch` at a time. Throws what the first job
  // to fail threw.
  void for_each(std::size_t count, std::size_t batch, const Job& job);
  // For a long job to call now and then. Throws once the work is being given up.
  void checkpoint(unsigned worker);

 private:
  void help(unsigned worker);
  void work(unsigned worker);
  template <class Step, class Then>
  void attempt(Step step, Then then);
  void tell(double progress);

  std::function<bool(double)> progress_;
  double stage_begin_ = 0;
  double stage_end_ = 0;
  double fraction_ = 0;
  unsigned polls_ = 0;
  std::chrono::steady_clock::time_point next_report_;

  std::mutex mutex_;
  std::condition_variable changed_;
  const Job* job_ = nullptr;
  std::size_t count_ = 0;
  std::size_t batch_ = 0;
  std::atomic<std::size_t> next_item_ = 0;
  unsigned busy_ = 0;
  std::exception_ptr failure_;
  std::atomic<bool> failed_ = false;
  bool stopping_ = false;
  std::vector<std::thread> helpers_;
};

// One worker's scratch memory, on cache lines of its own.
template <class T>
struct alignas(128) Padded {
  T value;
};

}  // namespace astar
