#include "daemon/store/errands.h"

#include <fmt/core.h>

#include <utility>

#include "daemon/store/errors.h"

namespace astar::daemon {

void Errands::add(std::string purpose, Work work) {
  const std::scoped_lock lock(mutex_);
  for (auto& errand : waiting_) {
    if (errand.first == purpose) {
      errand.second = std::move(work);
      return;
    }
  }
  waiting_.emplace_back(std::move(purpose), std::move(work));
  if (!thread_.joinable()) thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
  added_.notify_one();
}

void Errands::run(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (added_.wait(lock, stop, [this] { return !waiting_.empty(); }) && !stop.stop_requested()) {
    const auto [purpose, work] = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    try {
      work(stop);
    } catch (const std::exception& error) {
      // An outage is logged once, when it begins.
      const auto* ours = dynamic_cast<const Error*>(&error);
      const bool expected = dynamic_cast<const StoreUnavailable*>(&error) != nullptr ||
                            (ours != nullptr && ours->fault() == Fault::cancelled);
      log_(expected ? Severity::debug : Severity::warning,
           fmt::format("cannot {}: {}", purpose, error.what()));
    }
    lock.lock();
  }
}

}  // namespace astar::daemon
