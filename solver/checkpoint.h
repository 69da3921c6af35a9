#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <utility>

namespace astar {

// Work that cannot be advanced in slices calls this every few milliseconds, on the caller's thread. It gives
// the work up by throwing, and what it throws comes out of the call. It may be empty.
using Checkpoint = std::function<void()>;

// A mutex that a thread can give up waiting for. ThreadSanitizer cannot follow std::timed_mutex.
class InterruptibleMutex {
 public:
  void lock(const Checkpoint& checkpoint) {
    while (!try_lock_briefly()) {
      if (checkpoint) checkpoint();
    }
  }

  void unlock() {
    const std::scoped_lock lock(mutex_);
    held_ = false;
    released_.notify_one();
  }

 private:
  bool try_lock_briefly() {
    std::unique_lock lock(mutex_);
    released_.wait_for(lock, std::chrono::milliseconds(10), [this] { return !held_; });
    return !std::exchange(held_, true);
  }

  std::mutex mutex_;
  std::condition_variable released_;
  bool held_ = false;
};

}  // namespace astar
