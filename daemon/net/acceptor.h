#pragma once

#include <cstddef>
#include <functional>
#include <thread>

#include "daemon/descriptor.h"
#include "daemon/net/listen_address.h"

namespace astar::daemon {

// Grows the kernel's table of descriptors, which never shrinks. Call it before any thread starts: after that,
// each growth holds a new connection up for 10 ms or more.
void make_room_for_connections(std::size_t count);

// The listening socket. gRPC's own has no limit on connections, never accepts again once descriptors have run
// out, takes a Unix socket from another daemon, and does not say why it could not listen.
class Acceptor {
 public:
  // Listens from here on. Throws an error that says why it cannot.
  explicit Acceptor(ListenAddress address);
  Acceptor(const Acceptor&) = delete;
  Acceptor& operator=(const Acceptor&) = delete;
  ~Acceptor() { close(); }

  // With the port that was taken.
  const ListenAddress& address() const { return address_; }

  using Accepted = std::function<void(int listener, Descriptor connection)>;
  // Accepts connections on a thread of its own.
  void open(Accepted accepted);
  // Stops listening. Those that were accepted stay.
  void close();

 private:
  void bind_port();
  void bind_file();
  void accept_until(const std::stop_token& stop, const Accepted& accepted) const;

  ListenAddress address_;
  Descriptor socket_;
  std::jthread thread_;
};

}  // namespace astar::daemon
