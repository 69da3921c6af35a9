#pragma once

#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "daemon/store/sql/database.h"

namespace astar::daemon {

// The open sessions of a database. Any thread may use it.
class SessionPool {
 public:
  explicit SessionPool(Database& database) : database_(database) {}

  // While the database is known to be down, transactions fail at once with this cause. Empty when it is back.
  void set_outage(const std::string& cause);

 private:
  friend class Transaction;

  std::unique_ptr<Session> begin(Access access);
  std::unique_ptr<Session> take_idle();
  std::unique_ptr<Session> connect();
  // Takes null in place of a session that is broken.
  void give_back(std::unique_ptr<Session> session);

  Database& database_;
  std::mutex mutex_;
  std::condition_variable returned_;
  std::vector<std::unique_ptr<Session>> idle_;
  std::size_t lent_ = 0;
  std::string refusal_;
  std::chrono::steady_clock::time_point refuse_until_;
};

// Rolls back unless it is committed.
class Transaction {
 public:
  Transaction(SessionPool& pool, Access access) : pool_(pool), session_(pool.begin(access)) {}
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction() { pool_.give_back(committed_ || session_->roll_back() ? std::move(session_) : nullptr); }

  Session* operator->() const { return session_.get(); }
  void commit() {
    session_->commit();
    committed_ = true;
  }

 private:
  SessionPool& pool_;
  std::unique_ptr<Session> session_;
  bool committed_ = false;
};

}  // namespace astar::daemon
