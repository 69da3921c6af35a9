#include "solver/task_queue.h"

#include <algorithm>
#include <system_error>
#include <utility>

namespace astar {
namespace {

// Long enough that work which comes every second does not start a thread each time.
constexpr std::chrono::milliseconds kIdleTime(1500);

}  // namespace

TaskQueue::~TaskQueue() {
  std::unique_lock lock(mutex_);
  stopping_ = true;
  for (Entry& entry : running_) entry.cancelled = true;
  changed_.notify_all();
  changed_.wait(lock, [this] { return threads_.empty(); });
  lock.unlock();
  if (last_to_exit_.joinable()) last_to_exit_.join();
}

void TaskQueue::add(const std::string& key, Task task, bool is_urgent) {
  const std::scoped_lock lock(mutex_);
  cancel_running(key);
  auto found = waiting_by_key_.find(key);
  if (found == waiting_by_key_.end()) {
    found = waiting_by_key_.emplace(key, waiting_.emplace(waiting_.end())).first;
    found->second->key = key;
  }
  changed_.notify_all();
  waiting_.splice(is_urgent ? waiting_.begin() : waiting_.end(), waiting_, found->second);
  found->second->task = std::move(task);
  found->second->due = is_urgent ? Clock::time_point() : Clock::now() + delay_;

  if (stopping_ || threads_.size() >= std::min(max_threads_, waiting_.size() + running_.size())) return;
  const auto thread = threads_.emplace(threads_.end());
  try {
    *thread = std::thread(&TaskQueue::work, this, thread);
  } catch (const std::system_error&) {
    threads_.erase(thread);  // the task waits for a thread that is busy, or that the next one starts
  }
}

void TaskQueue::remove(const std::string& key) {
  std::unique_lock lock(mutex_);
  // A running task may add its successor.
  changed_.wait(lock, [&] {
    if (const auto waiting = waiting_by_key_.extract(key)) waiting_.erase(waiting.mapped());
    return !cancel_running(key);
  });
}

bool TaskQueue::cancel_running(const std::string& key) {
  bool any = false;
  for (Entry& entry : running_) {
    if (entry.key == key) any = entry.cancelled = true;
  }
  return any;
}

void TaskQueue::work(std::list<std::thread>::iterator self) {
  std::unique_lock lock(mutex_);
  while (changed_.wait_for(lock, kIdleTime, [this] { return stopping_ || !waiting_.empty(); }) &&
         !stopping_) {
    const auto next = waiting_.begin();
    if (const Clock::time_point due = next->due; Clock::now() < due) {
      changed_.wait_until(lock, due);
      continue;
    }
    waiting_by_key_.erase(next->key);
    running_.splice(running_.end(), waiting_, next);
    lock.unlock();
    std::exchange(next->task, nullptr)(next->cancelled);
    lock.lock();
    running_.erase(next);
    changed_.notify_all();
  }
  std::thread earlier = std::exchange(last_to_exit_, std::move(*self));
  threads_.erase(self);
  changed_.notify_all();
  lock.unlock();
  if (earlier.joinable()) earlier.join();
}

}  // namespace astar
