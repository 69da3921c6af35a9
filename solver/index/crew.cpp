#include "solver/index/crew.h"

#include <algorithm>
#include <utility>

#include "solver/fail.h"

namespace astar::indexing {
namespace {

constexpr auto kReportEvery = std::chrono::milliseconds(5);
constexpr unsigned kMaxThreads = 256;

}  // namespace

Crew::Crew(const PrepareOptions& options) : progress_(options.progress) {
  const unsigned threads = options.threads != 0 ? options.threads : std::thread::hardware_concurrency();
  for (unsigned worker = 1; worker < std::min(threads, kMaxThreads); ++worker) {
    helpers_.emplace_back([this, worker](const std::stop_token& stop) { help(stop, worker); });
  }
}

void Crew::begin_stage(double end) {
  stage_begin_ = std::exchange(stage_end_, end);
  fraction_ = 0;
  tell(stage_begin_);
}

void Crew::report(double fraction) {
  fraction_ = std::clamp(fraction, fraction_, 1.0);
  if (std::chrono::steady_clock::now() < next_report_) return;
  tell(std::min(stage_end_, stage_begin_ + ((stage_end_ - stage_begin_) * fraction_)));
}

void Crew::finish() { tell(1); }

void Crew::tell(double progress) {
  if (progress_ && !progress_(progress)) fail(Fault::cancelled, "preparing the map was cancelled");
  next_report_ = std::chrono::steady_clock::now() + kReportEvery;
}

void Crew::for_each(std::size_t count, std::size_t batch, const Job& job) {
  std::unique_lock lock(mutex_);
  job_ = &job;
  count_ = count;
  batch_ = batch;
  next_item_ = 0;
  lock.unlock();
  if (count > batch) changed_.notify_all();
  work(0);
  lock.lock();
  changed_.wait(lock, [this] { return busy_ == 0; });
  job_ = nullptr;
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Crew::help(const std::stop_token& stop, unsigned worker) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [this] { return job_ != nullptr && next_item_ < count_; })) {
    ++busy_;
    lock.unlock();
    work(worker);
    lock.lock();
    if (--busy_ == 0) changed_.notify_all();
  }
}

void Crew::work(unsigned worker) {
  try {
    for (std::size_t first = 0; (first = next_item_.fetch_add(batch_)) < count_;) {
      const std::size_t end = std::min(first + batch_, count_);
      for (std::size_t item = first; item < end; ++item) (*job_)(item, worker);
      if (worker == 0) report(fraction_);
    }
  } catch (...) {
    const std::scoped_lock lock(mutex_);
    if (!failure_) failure_ = std::current_exception();
    next_item_ = count_;
  }
}

}  // namespace astar::indexing
