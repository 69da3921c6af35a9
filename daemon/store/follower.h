#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include "daemon/log.h"
#include "daemon/store/archive.h"

namespace astar::daemon {

// A thread that learns what other replicas change, and connects again whenever it loses the database. Notices
// make that quick. It also polls, since a pooler may accept LISTEN and then deliver nothing.
class Follower {
 public:
  struct Replica {
    // Brings a map up to date. Returns false, to be asked again soon, if the map is busy.
    std::function<bool(const Notice&)> follow;
    // Asks the database which of the maps in memory have been changed or removed.
    std::function<std::vector<std::string>()> poll;
    // Hears why the database cannot be reached, or an empty text when it can again.
    std::function<void(const std::string&)> set_outage;
  };

  // It is listening when this returns.
  Follower(Database& database, Replica replica, Log log);

 private:
  void run(const std::stop_token& stop);
  void follow_feed(const std::stop_token& stop);

  Database& database_;
  Replica replica_;
  Log log_;
  std::unique_ptr<Feed> feed_;
  bool has_warned_ = false;
  std::jthread thread_;  // last, so that it stops first
};

}  // namespace astar::daemon
