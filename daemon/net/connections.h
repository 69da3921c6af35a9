#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstddef>
#include <map>
#include <mutex>
#include <set>

namespace astar::daemon {

// The sockets that have been handed to gRPC, which owns them. Any thread may use it.
class Connections {
 public:
  using Moment = std::chrono::steady_clock::time_point;

  explicit Connections(std::size_t limit) : limit_(limit) {}

  // Returns false at the limit. Connections that get only health checks leave half of the places to others.
  bool admit(int socket, bool health_only);
  std::size_t count();

  // Once a client has stopped reading its socket, gRPC 1.51 waits for ever, since a cancel and a ping queue
  // behind the blocked write. This notes which sockets are full, and whether they have moved since last time.
  void look_for_jams();
  // Returns how many there were.
  std::size_t hang_up_jammed_since(Moment moment);
  // Hangs up on the clients that have read their replies, except those at `busy_ports`, where 0 stands for
  // every Unix socket. Returns whether that was all of them.
  bool hang_up_idle(const std::set<int>& busy_ports);
  void hang_up_all();

 private:
  struct Connection {
    // gRPC does not tell when it closes a socket, but the number then no longer leads to the same inode.
    ino_t inode;
    int unsent_bytes = 0;
    Moment last_moved = std::chrono::steady_clock::now();
  };

  void forget_closed();

  std::size_t limit_;
  std::mutex mutex_;
  std::map<int, Connection> open_;
  Moment counted_;
};

}  // namespace astar::daemon
