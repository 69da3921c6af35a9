#include "daemon/net/acceptor.h"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

#include <fmt/core.h>

#include <chrono>
#include <filesystem>
#include <memory>
#include <utility>

#include "solver/fail.h"

namespace astar::daemon {
namespace {

constexpr std::chrono::milliseconds kFloodPause(10);

void turn_on(int socket, int level, int option) {
  const int on = 1;
  setsockopt(socket, level, option, &on, sizeof on);
}

[[noreturn]] void cannot_listen(const ListenAddress& address, const std::string& reason, int number = 0) {
  throw CannotListen(fmt::format("cannot listen on {}: {}", address.text(), reason), number);
}

[[noreturn]] void cannot_listen(const ListenAddress& address) {
  const int number = errno;
  cannot_listen(address, system_reason(), number);
}

}  // namespace

Acceptor::Acceptor(ListenAddress address, bool file_admits_everyone) : address_(std::move(address)) {
  if (address_.socket_file.empty()) {
    bind_port();
  } else {
    bind_file(file_admits_everyone);
  }
  if (listen(socket_.get(), SOMAXCONN) != 0) cannot_listen(address_);
}

void Acceptor::bind_port() {
  const addrinfo wanted = {.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (const int error =
          getaddrinfo(address_.ip().c_str(), std::to_string(address_.port).c_str(), &wanted, &found)) {
    cannot_listen(address_, gai_strerror(error));
  }
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> place(found, freeaddrinfo);

  socket_ = Descriptor(socket(place->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0));
  if (!socket_) cannot_listen(address_);
  turn_on(socket_.get(), SOL_SOCKET, SO_REUSEADDR);
  turn_on(socket_.get(), IPPROTO_TCP, TCP_NODELAY);  // which connections inherit
  if (bind(socket_.get(), place->ai_addr, place->ai_addrlen) != 0) cannot_listen(address_);
  getsockname(socket_.get(), place->ai_addr, &place->ai_addrlen);
  address_.port =
      ntohs(place->ai_family == AF_INET ? reinterpret_cast<sockaddr_in*>(place->ai_addr)->sin_port
                                        : reinterpret_cast<sockaddr_in6*>(place->ai_addr)->sin6_port);
}

void Acceptor::bind_file(bool admits_everyone) {
  const std::string& file = address_.socket_file;
  sockaddr_un name = {.sun_family = AF_UNIX};
  if (file.size() >= sizeof name.sun_path) {
    cannot_listen(address_,
                  fmt::format("a socket's path can have at most {} bytes", sizeof name.sun_path - 1));
  }
  file.copy(name.sun_path, file.size());
  const auto* place = reinterpret_cast<const sockaddr*>(&name);

  // A daemon that was killed leaves its socket behind, with nobody listening.
  std::error_code ignored;
  if (const auto status = std::filesystem::symlink_status(file, ignored); exists(status)) {
    if (!is_socket(status)) cannot_listen(address_, "a file of that name exists, and is not a socket");
    const Descriptor probe(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    if (connect(probe.get(), place, sizeof name) != 0 && errno == ECONNREFUSED) unlink(file.c_str());
  }
  socket_ = Descriptor(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  if (!socket_ || bind(socket_.get(), place, sizeof name) != 0) cannot_listen(address_);
  // Nobody can connect before `listen`.
  if (chmod(file.c_str(), admits_everyone ? 0666 : 0660) != 0) cannot_listen(address_);
}

void Acceptor::open(Accepted accepted) {
  thread_ = std::jthread(std::bind_front(&Acceptor::accept_until, this), std::move(accepted));
}

void Acceptor::close() {
  if (!socket_) return;
  // The file goes first, since after the socket has closed it might be that of the next daemon.
  if (!address_.socket_file.empty()) unlink(address_.socket_file.c_str());
  thread_.request_stop();
  shutdown(socket_.get(), SHUT_RDWR);  // makes `accept` return
  thread_ = {};
  socket_ = Descriptor();
}

void Acceptor::accept_until(const std::stop_token& stop, const Accepted& accepted) const {
  while (!stop.stop_requested()) {
    if (Descriptor connection{accept4(socket_.get(), nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK)}) {
      accepted(socket_.get(), std::move(connection));
    } else if (!stop.stop_requested()) {
      // Most likely there are no descriptors to spare. The client waits in the backlog until there are.
      std::this_thread::sleep_for(kFloodPause);
    }
  }
}

}  // namespace astar::daemon
