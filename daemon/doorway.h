#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstddef>
#include <functional>
#include <map>
#include <mutex>
#include <thread>

#include "daemon/descriptor.h"
#include "daemon/listen_address.h"

namespace astar::daemon {

// The listening socket. gRPC's own has no limit on connections, never accepts again once descriptors have run
// out, takes a Unix socket from another daemon, and does not say why it could not listen.
class Doorway {
 public:
  // Listens from here on. Throws an error that says why it cannot.
  explicit Doorway(ListenAddress address);
  Doorway(const Doorway&) = delete;
  Doorway& operator=(const Doorway&) = delete;
  ~Doorway() { close(); }

  // With the port that was taken.
  const ListenAddress& address() const { return address_; }

  struct Handlers {
    std::function<void(int listener, int connection)> admit;  // takes over the connection
    std::function<void()> refused;                            // for each one that is closed at once
  };
  // Accepts connections on a thread of its own.
  void open(std::size_t max_connections, Handlers handlers);
  // Stops listening. Those that were admitted stay.
  void close();

  // How many of those admitted are still open.
  std::size_t connections();

 private:
  void bind_port();
  void bind_file();
  void accept_until(const std::stop_token& stop, std::size_t max_connections, const Handlers& handlers);
  bool take_place(int connection, std::size_t max_connections);
  void forget_closed();

  ListenAddress address_;
  Descriptor socket_;
  std::mutex mutex_;
  // gRPC does not tell when it closes a connection, but the number then no longer leads to the same inode.
  std::map<int, ino_t> admitted_;
  std::chrono::steady_clock::time_point counted_;
  std::jthread thread_;
};

}  // namespace astar::daemon
