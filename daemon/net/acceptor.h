#pragma once

#include <functional>
#include <string>
#include <thread>

#include "daemon/descriptor.h"
#include "daemon/net/listen_address.h"
#include "solver/error.h"

namespace astar::daemon {

class CannotListen : public Error {
 public:
  CannotListen(const std::string& message, int number)
      : Error(Fault::invalid_input, message), number_(number) {}
  int number() const { return number_; }  // as in errno

 private:
  int number_;
};

// A listening socket. gRPC's own has no limit on connections, never accepts again once descriptors have run
// out, takes a Unix socket from another daemon, and does not say why it could not listen.
class Acceptor {
 public:
  // Listens from here on, or throws CannotListen. A socket's file admits its user and group, or everyone.
  explicit Acceptor(ListenAddress address, bool file_admits_everyone = false);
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
  void bind_file(bool admits_everyone);
  void accept_until(const std::stop_token& stop, const Accepted& accepted) const;

  ListenAddress address_;
  Descriptor socket_;
  std::jthread thread_;
};

}  // namespace astar::daemon
