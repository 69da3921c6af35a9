#pragma once

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <stop_token>
#include <system_error>
#include <thread>

namespace astar::daemon {

// Passes one loopback connection on to a port, and can lose it in the ways that a network does.
class Relay {
 public:
  explicit Relay(int server_port) {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    check(bind(listener_, generic, size));
    check(listen(listener_, 1));
    check(getsockname(listener_, generic, &size));
    port_ = ntohs(address.sin_port);
    address.sin_port = htons(server_port);
    check(connect(server_, generic, size));
    thread_ = std::jthread([this](const std::stop_token& stop) { forward(stop); });
  }
  Relay(const Relay&) = delete;
  Relay& operator=(const Relay&) = delete;

  // As when the client's process is killed.
  ~Relay() {
    fall_silent();
    for (const int socket : {listener_, server_, client_}) close(socket);
  }

  int port() const { return port_; }
  // As when the client's machine loses power: nothing is closed.
  void fall_silent() { thread_ = {}; }

 private:
  static void check(int result) {
    if (result < 0) throw std::system_error(errno, std::generic_category());
  }

  void forward(const std::stop_token& stop) {
    std::array<char, 65'536> buffer{};
    while (!stop.stop_requested()) {
      std::array<pollfd, 2> ends = {
          {{client_ < 0 ? listener_ : client_, POLLIN}, {client_ < 0 ? -1 : server_, POLLIN}}};
      if (poll(ends.data(), ends.size(), 1) <= 0) continue;
      if (client_ < 0) {
        client_ = accept(listener_, nullptr, nullptr);
        continue;
      }
      const std::size_t from = ends[0].revents != 0 ? 0 : 1;
      const ssize_t size = recv(ends[from].fd, buffer.data(), buffer.size(), 0);
      if (size <= 0 || send(ends[1 - from].fd, buffer.data(), size, MSG_NOSIGNAL) != size) return;
    }
  }

  int listener_ = socket(AF_INET, SOCK_STREAM, 0);
  int server_ = socket(AF_INET, SOCK_STREAM, 0);
  int client_ = -1;
  int port_ = 0;
  std::jthread thread_;
};

}  // namespace astar::daemon
