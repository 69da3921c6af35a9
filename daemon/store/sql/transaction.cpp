#include "daemon/store/sql/transaction.h"

#include <algorithm>
#include <utility>

#include "daemon/store/errors.h"

namespace astar::daemon {

void SessionPool::set_outage(const std::string& cause) {
  using Moment = std::chrono::steady_clock::time_point;
  const std::scoped_lock lock(mutex_);
  refusal_ = cause;
  refuse_until_ = cause.empty() ? Moment::min() : Moment::max();
  idle_.clear();
}

std::unique_ptr<Session> SessionPool::begin(Access access) {
  std::unique_ptr<Session> session = take_idle();
  try {
    if (session) {
      try {
        session->begin(access);
        return session;
      } catch (const StoreUnavailable&) {
        session.reset();  // the server may have restarted while it lay idle
      }
    }
    session = connect();
    session->begin(access);
    return session;
  } catch (...) {
    give_back(nullptr);
    throw;
  }
}

// Waits until the pool is below its limit. Returns null if a new session must be opened.
std::unique_ptr<Session> SessionPool::take_idle() {
  std::unique_lock lock(mutex_);
  returned_.wait(lock, [this] { return lent_ < database_.max_sessions(); });
  if (std::chrono::steady_clock::now() < refuse_until_) {
    returned_.notify_one();
    throw StoreUnavailable(refusal_);
  }
  ++lent_;
  if (idle_.empty()) return nullptr;
  std::unique_ptr<Session> session = std::move(idle_.back());
  idle_.pop_back();
  return session;
}

std::unique_ptr<Session> SessionPool::connect() {
  try {
    return database_.connect();
  } catch (const StoreUnavailable& error) {
    // Those who queued behind this attempt fail with it, or each would wait out a timeout in turn.
    constexpr std::chrono::milliseconds kRefusal(100);
    const std::scoped_lock lock(mutex_);
    refusal_ = error.what();
    refuse_until_ = std::max(refuse_until_, std::chrono::steady_clock::now() + kRefusal);
    idle_.clear();
    throw;
  }
}

void SessionPool::give_back(std::unique_ptr<Session> session) {
  const std::scoped_lock lock(mutex_);
  --lent_;
  if (session) idle_.push_back(std::move(session));
  returned_.notify_one();
}

}  // namespace astar::daemon
