#include "solver/thread_team.h"

#include <algorithm>
#include <utility>

#include "solver/fail.h"

namespace astar {
namespace {

constexpr auto kReportEvery = std::chrono::milliseconds(5);
constexpr std::size_t kMaxThreads = 256;

Error cancellation() { return {Fault::cancelled, "the work was cancelled"}; }

}  // namespace

ThreadTeam::ThreadTeam(unsigned threads, std::function<bool(double)> progress, std::size_t most_items)
    : progress_(std::move(progress)) {
  const std::size_t wanted = threads != 0 ? threads : std::thread::hardware_concurrency();
  try {
    for (unsigned worker = 1; worker < std::min({wanted, most_items, kMaxThreads}); ++worker) {
      helpers_.emplace_back(&ThreadTeam::help, this, worker);
    }
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): a smaller team does the same work
  }
}

ThreadTeam::~ThreadTeam() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

void ThreadTeam::begin_stage(double end) {
  stage_begin_ = std::exchange(stage_end_, end);
  fraction_ = 0;
  tell(stage_begin_);
}

void ThreadTeam::report(double fraction) {
  fraction_ = std::clamp(fraction, fraction_, 1.0);
  if (!progress_ || std::chrono::steady_clock::now() < next_report_) return;
  tell(std::min(stage_end_, stage_begin_ + ((stage_end_ - stage_begin_) * fraction_)));
}

void ThreadTeam::finish() { tell(1); }

void ThreadTeam::tell(double progress) {
  if (progress_ && !progress_(progress)) throw cancellation();
  next_report_ = std::chrono::steady_clock::now() + kReportEvery;
}

// Keeps the first failure of any thread's `step`, and runs `then` whatever happens.
template <class Step, class Then>
void ThreadTeam::attempt(Step step, Then then) {
  try {
    step();
  } catch (...) {
    const std::exception_ptr thrown = std::current_exception();
    {
      const std::scoped_lock lock(mutex_);
      if (!failed_.exchange(true)) failure_ = thrown ? thrown : std::make_exception_ptr(cancellation());
      next_item_ = count_;
    }
    // No C++ exception: a callback is ending its thread, as Python's do at exit, which must not be stopped.
    if (!thrown) {
      then();
      throw;
    }
  }
  then();
}

void ThreadTeam::for_each(std::size_t count, std::size_t batch, const Job& job) {
  std::unique_lock lock(mutex_);
  job_ = &job;
  count_ = count;
  batch_ = batch;
  next_item_ = 0;
  lock.unlock();
  if (count > batch) changed_.notify_all();

  const auto helpers_finish_soon = [this] {
    std::unique_lock waiting(mutex_);
    return changed_.wait_for(waiting, kReportEvery, [this] { return busy_ == 0; });
  };
  attempt(
      [&] {
        work(0);
        while (!helpers_finish_soon()) report(fraction_);
      },
      [&] {
        lock.lock();
        changed_.wait(lock, [this] { return busy_ == 0; });
        job_ = nullptr;
      });
  if (failed_.exchange(false)) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadTeam::checkpoint(unsigned worker) {
  if (failed_) throw cancellation();
  if (worker == 0) report(fraction_);
}

void ThreadTeam::help(unsigned worker) {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return stopping_ || (job_ != nullptr && next_item_ < count_); });
    if (stopping_) return;
    ++busy_;
    lock.unlock();
    attempt([&] { work(worker); },
            [&] {
              lock.lock();
              if (--busy_ == 0) changed_.notify_all();
            });
  }
}

void ThreadTeam::work(unsigned worker) {
  for (std::size_t first = 0; (first = next_item_.fetch_add(batch_)) < count_;) {
    const std::size_t end = std::min(first + batch_, count_);
    for (std::size_t item = first; item < end; ++item) (*job_)(item, worker);
    if (worker == 0) report(fraction_);
  }
}

}  // namespace astar
