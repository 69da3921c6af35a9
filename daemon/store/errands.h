#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <stop_token>
#include <string>
#include <thread>

#include "daemon/log.h"

namespace astar::daemon {

// Work that no call waits for, done in order on a thread that starts with the first of it. Failures are
// logged, and what has not begun by the time of destruction is dropped.
class Errands {
 public:
  using Work = std::function<void(const std::stop_token&)>;

  explicit Errands(Log log) : log_(std::move(log)) {}

  // `purpose` completes "cannot ...". The work takes the place of any that is waiting with the same purpose.
  void add(std::string purpose, Work work);

 private:
  void run(const std::stop_token& stop);

  Log log_;
  std::mutex mutex_;
  std::condition_variable_any added_;
  std::deque<std::pair<std::string, Work>> waiting_;
  std::jthread thread_;  // last, so that it stops first
};

}  // namespace astar::daemon
