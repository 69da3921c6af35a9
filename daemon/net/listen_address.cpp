#include "daemon/net/listen_address.h"

#include <arpa/inet.h>
#include <netinet/in.h>

#include <charconv>
#include <cstdint>

#include "solver/fail.h"

namespace astar::daemon {

ListenAddress parse_listen_address(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  const std::string_view digits = text.substr(colon + 1);
  std::uint16_t port = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), port);
  if (colon == std::string_view::npos || error != std::errc() || end != digits.data() + digits.size()) {
    reject("'{}' is not an address and a port from 0 to 65535, such as 127.0.0.1:50051", text);
  }

  std::string host(text.substr(0, colon));
  if (host == "localhost") host = "127.0.0.1";
  if (in_addr v4{}; inet_pton(AF_INET, host.c_str(), &v4) == 1) {
    return {host, port, ntohl(v4.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET};
  }
  if (in6_addr v6{}; host.starts_with('[') && host.ends_with(']') &&
                     inet_pton(AF_INET6, host.substr(1, host.size() - 2).c_str(), &v6) == 1) {
    return {host, port, IN6_IS_ADDR_LOOPBACK(&v6) != 0};
  }
  reject("'{}' is not an IP address such as 127.0.0.1 or [::1]", host);
}

ListenAddress parse_grpc_address(std::string_view text) {
  constexpr std::string_view kUnix = "unix:";
  if (!text.starts_with(kUnix)) return parse_listen_address(text);
  std::string_view file = text.substr(kUnix.size());
  if (file.starts_with("///")) file.remove_prefix(2);  // gRPC's other spelling
  if (file.empty()) reject("'unix:' needs a path, such as unix:/run/astard/astard.sock");
  return {.is_loopback = true, .socket_file = std::string(file)};
}

}  // namespace astar::daemon
