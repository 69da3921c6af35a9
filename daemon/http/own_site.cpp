#include "daemon/http/own_site.h"

#include <arpa/inet.h>
#include <strings.h>

#include <algorithm>

namespace astar::daemon::http {

bool is_own_host(std::string_view host, std::span<const std::string> own_names) {
  if (host.starts_with('[')) {
    in6_addr v6{};
    return inet_pton(AF_INET6, std::string(host.substr(1, host.find(']') - 1)).c_str(), &v6) == 1;
  }
  const std::string name(host.substr(0, host.find(':')));
  const auto matches = [&](const std::string& own) { return strcasecmp(own.c_str(), name.c_str()) == 0; };
  in_addr v4{};
  return inet_pton(AF_INET, name.c_str(), &v4) == 1 || matches("localhost") ||
         std::ranges::any_of(own_names, matches);
}

bool is_own_origin(std::string_view origin, std::string_view host) {
  return origin == "http://" + std::string(host) || origin == "https://" + std::string(host);
}

}  // namespace astar::daemon::http
