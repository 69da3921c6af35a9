#pragma once

#include <string>
#include <string_view>

namespace astar::daemon {

struct ListenAddress {
  std::string host;  // an IPv4 address, or an IPv6 one in brackets
  int port = 0;
  bool is_loopback = false;
  std::string socket_file;  // instead of a host and a port

  // The host without brackets.
  std::string ip() const { return host.starts_with('[') ? host.substr(1, host.size() - 2) : host; }
  std::string text() const {
    return socket_file.empty() ? host + ":" + std::to_string(port) : "unix:" + socket_file;
  }
};

// Reads "IP:PORT", "[IPv6]:PORT" or "localhost:PORT", and throws for all else. Names are not looked up, so
// what is checked here is what gets bound.
ListenAddress parse_listen_address(std::string_view text);
// Reads "unix:PATH" too.
ListenAddress parse_grpc_address(std::string_view text);

}  // namespace astar::daemon
