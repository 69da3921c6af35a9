#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstddef>
#include <map>
#include <mutex>

namespace astar::daemon {

// The sockets that have been handed to gRPC, which owns them. Any thread may use it.
class Connections {
 public:
  using Moment = std::chrono::steady_clock::time_point;

  explicit Connections(std::size_t limit) : limit_(limit) {}

  // Returns false at the limit.
  bool admit(int socket);
  std::size_t count();

  // Once a client has stopped reading its socket, gRPC 1.51 waits for ever: a cancel, a ping and a shutdown
  // all queue behind the write. Such a jam shows as a full socket that holds the same amount, look after
  // look.
  void look_for_jams();
  // Returns how many there were.
  std::size_t hang_up_jammed_since(Moment moment);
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
