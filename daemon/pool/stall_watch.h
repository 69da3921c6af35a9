#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <functional>
#include <list>
#include <mutex>
#include <utility>

namespace astar::daemon {

// Gives a timeout to waits that have none of their own. Any thread may use it.
class StallWatch {
  struct Entry {
    std::chrono::steady_clock::time_point began;
    std::function<void()> interrupt;
  };

 public:
  // Marks a wait for as long as it exists. `interrupt` is never called after that.
  class Wait {
   public:
    Wait(StallWatch& watch, std::function<void()> interrupt) : watch_(watch) {
      const std::scoped_lock lock(watch_.mutex_);
      entry_ =
          watch_.waits_.insert(watch_.waits_.end(), {std::chrono::steady_clock::now(), std::move(interrupt)});
    }
    Wait(const Wait&) = delete;
    Wait& operator=(const Wait&) = delete;
    ~Wait() {
      const std::scoped_lock lock(watch_.mutex_);
      watch_.waits_.erase(entry_);
    }

   private:
    StallWatch& watch_;
    std::list<Entry>::iterator entry_;
  };

  // Interrupts, once each, the waits that began before a moment. Returns how many.
  std::size_t interrupt_older_than(std::chrono::steady_clock::time_point moment) {
    const std::scoped_lock lock(mutex_);
    std::size_t count = 0;
    for (Entry& entry : waits_) {
      if (entry.began >= moment || !entry.interrupt) continue;
      std::exchange(entry.interrupt, nullptr)();
      ++count;
    }
    return count;
  }

  // Whether some wait goes on although it has been interrupted.
  bool has_stuck_wait() {
    const std::scoped_lock lock(mutex_);
    return std::ranges::any_of(waits_, [](const Entry& entry) { return !entry.interrupt; });
  }

 private:
  std::mutex mutex_;
  std::list<Entry> waits_;
};

}  // namespace astar::daemon
