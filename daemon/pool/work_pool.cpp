#include "daemon/pool/work_pool.h"

#include <condition_variable>

namespace astar::daemon {

struct WorkPool::Waiter {
  std::condition_variable wake;
  bool has_turn = false;
};

WorkPool::WorkPool(unsigned threads, std::size_t calls, Clock::duration turn, Clock::duration search_time,
                   Meter& meter)
    : threads_(threads),
      turn_(turn),
      search_time_(search_time),
      meter_(meter),
      calls_(calls),
      free_turns_(threads) {}

bool WorkPool::take_turn(Queue queue) {
  std::unique_lock lock(mutex_);
  if (free_turns_ > 0) {
    --free_turns_;
    last_turn_began_ = Clock::now();
    return true;
  }
  Waiter waiter;
  std::deque<Waiter*>& waiters = queues_[static_cast<std::size_t>(queue)];
  waiters.push_back(&waiter);
  while (!waiter.has_turn) {
    const Clock::time_point stuck = last_turn_began_ + (kTurnsUntilStuck * turn_);
    if (queue == Queue::long_running) {
      waiter.wake.wait(lock);
    } else if (Clock::now() < stuck) {
      waiter.wake.wait_until(lock, stuck);
    } else {
      std::erase(waiters, &waiter);
      return false;
    }
  }
  return true;
}

void WorkPool::give_back_turn() {
  const std::scoped_lock lock(mutex_);
  if (!queues_[1 - last_served_].empty()) last_served_ = 1 - last_served_;
  std::deque<Waiter*>& waiters = queues_[last_served_];
  if (waiters.empty()) {
    ++free_turns_;
    return;
  }
  last_turn_began_ = Clock::now();
  waiters.front()->has_turn = true;
  waiters.front()->wake.notify_one();
  waiters.pop_front();
}

std::size_t WorkPool::waiting() const {
  const std::scoped_lock lock(mutex_);
  return queues_[0].size() + queues_[1].size();
}

}  // namespace astar::daemon
