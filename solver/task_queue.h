#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <string>
#include <thread>

namespace astar {

// Runs background work in order, on a bounded number of threads that exist only while there is work. Any
// thread may use it. Destroying it drops the waiting tasks, and cancels and waits for the running ones.
class TaskQueue {
 public:
  using Clock = std::chrono::steady_clock;
  using Cancelled = std::atomic<bool>;
  // It must not throw.
  using Task = std::function<void(const Cancelled& cancelled)>;

  // Each task starts no sooner than `delay` after it was last added.
  explicit TaskQueue(std::size_t max_threads, Clock::duration delay = {})
      : max_threads_(max_threads), delay_(delay) {}
  TaskQueue(const TaskQueue&) = delete;
  TaskQueue& operator=(const TaskQueue&) = delete;
  ~TaskQueue();

  // Replaces a waiting task that has the same key, and cancels a running one.
  // An urgent task goes first, without the delay.
  void add(const std::string& key, Task task, bool is_urgent = false);
  // Drops or cancels the tasks that have this key, and waits until none is running.
  void remove(const std::string& key);

 private:
  struct Entry {
    std::string key;
    Task task;
    Clock::time_point due;
    Cancelled cancelled = false;
  };

  void work(std::list<std::thread>::iterator self);
  // Returns whether there was any.
  bool cancel_running(const std::string& key);

  const std::size_t max_threads_;
  const Clock::duration delay_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<Entry> waiting_;  // in order of `due`
  std::map<std::string, std::list<Entry>::iterator> waiting_by_key_;
  std::list<Entry> running_;
  std::list<std::thread> threads_;
  std::thread last_to_exit_;  // joined by the next thread to exit, or by the destructor
  bool stopping_ = false;
};

}  // namespace astar
