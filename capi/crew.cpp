#include "capi/crew.h"

#include <algorithm>
#include <exception>
#include <future>
#include <vector>

#include "solver/fail.h"

namespace astar::capi {
namespace {

constexpr auto kReportInterval = std::chrono::milliseconds(50);
constexpr std::size_t kMaxThreads = 1024;

}  // namespace

void Crew::share(std::size_t jobs, std::uint32_t threads, const std::function<void()>& work) {
  jobs_ = jobs;
  const std::size_t wanted = threads != 0 ? threads : std::thread::hardware_concurrency();
  threads_ = std::clamp<std::size_t>(std::min(wanted, jobs), 1, kMaxThreads);
  run(threads_ - 1, work, true);
}

void Crew::supervise(const std::function<void()>& work) { run(1, work, false); }

void Crew::run(std::size_t helpers, const std::function<void()>& work, bool caller_works) {
  std::exception_ptr first_failure;
  const auto attempt = [&](const auto& step) {
    try {
      step();
    } catch (...) {
      if (!std::current_exception()) {  // no C++ exception: the thread is being ended
        stopped_ = true;
        throw;
      }
      if (!stopped_.exchange(true)) first_failure = std::current_exception();
    }
  };

  report();
  std::vector<std::future<void>> running;
  attempt([&] {
    running.reserve(helpers);
    while (running.size() < helpers)
      running.push_back(std::async(std::launch::async, attempt, std::cref(work)));
    if (caller_works) work();
  });
  for (const auto& helper : running) {
    while (helper.wait_for(kReportInterval) == std::future_status::timeout) attempt([&] { checkpoint(); });
  }
  if (first_failure) std::rethrow_exception(first_failure);
  // The work is done, so there is nothing left to cancel.
  if (progress_ != nullptr) progress_(user_, 1);
}

std::optional<std::size_t> Crew::take_job() {
  checkpoint();
  const std::size_t job = next_job_.fetch_add(1, std::memory_order_relaxed);
  return job < jobs_ ? std::optional(job) : std::nullopt;
}

bool Crew::set_fraction(double fraction) {
  fraction_ = fraction;
  return !stopped_;
}

void Crew::checkpoint() {
  if (stopped_) fail(Fault::cancelled, "the call was cancelled");
  if (progress_ == nullptr || std::this_thread::get_id() != caller_) return;
  const Clock::time_point now = Clock::now();
  if (!last_report_) last_report_ = now;
  if (now - *last_report_ >= kReportInterval) report();
}

void Crew::report() {
  if (progress_ == nullptr) return;
  // Each thread has taken one job that it has not finished, or has found that none is left.
  const std::size_t finished = std::max(next_job_.load(), threads_) - threads_;
  const double fraction =
      jobs_ == 0 ? fraction_.load() : static_cast<double>(finished) / static_cast<double>(jobs_);
  if (progress_(user_, fraction) != 0) fail(Fault::cancelled, "the progress callback cancelled the call");
  last_report_ = Clock::now();
}

}  // namespace astar::capi
