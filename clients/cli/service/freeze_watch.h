#pragma once

#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <chrono>
#include <cstdlib>
#include <string>
#include <string_view>
#include <thread>

#include "clients/cli/text/terminal.h"
#include "daemon/descriptor.h"
#include "daemon/net/listen_address.h"
#include "daemon/sleep.h"

namespace astar::cli {

// Whether a daemon takes a new connection and then neither answers nor closes it, for longer than a ping
// would have taken to find that out.
inline bool is_frozen(const std::string& socket_file, const std::stop_token& stop) {
  constexpr std::chrono::milliseconds kBetweenLooks(100);
  constexpr int kLooks = 300;
  constexpr std::string_view kNonsense = "is anyone there?";
  sockaddr_un name = {.sun_family = AF_UNIX};
  socket_file.copy(name.sun_path, sizeof name.sun_path - 1);
  const daemon::Descriptor probe(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  if (connect(probe.get(), reinterpret_cast<const sockaddr*>(&name), sizeof name) != 0) return false;
  send(probe.get(), kNonsense.data(), kNonsense.size(), MSG_NOSIGNAL);
  pollfd answer = {.fd = probe.get(), .events = POLLIN};
  for (int look = 0; look < kLooks; ++look) {
    if (!daemon::sleep_unless_stopped(kBetweenLooks, stop) || poll(&answer, 1, 0) != 0) return false;
  }
  return true;
}

// When a large request has filled the socket, gRPC can neither ping nor cancel the call. Over TCP the kernel
// then times the connection out. For a Unix socket, this thread ends the command instead.
inline std::jthread watch_for_freeze(const std::string& address) {
  if (!address.starts_with("unix:")) return {};
  return std::jthread(
      [address, file = daemon::parse_grpc_address(address).socket_file](const std::stop_token& stop) {
        while (daemon::sleep_unless_stopped(std::chrono::seconds(10), stop)) {
          if (!is_frozen(file, stop)) continue;
          complain("the daemon at " + address + " does not answer; it may be frozen");
          std::_Exit(2);
        }
      });
}

}  // namespace astar::cli
