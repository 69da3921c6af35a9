#pragma once

#include <span>
#include <string>
#include <string_view>

namespace astar::daemon::http {

// Whether a Host header names this daemon. Another site can point its own name at our address, and so become
// our "origin" in a browser's eyes; it cannot do that with an IP address or with localhost.
bool is_own_host(std::string_view host, std::span<const std::string> own_names);

// Whether an Origin header is that of a page from `host`. Either scheme will do, since a proxy may add TLS.
bool is_own_origin(std::string_view origin, std::string_view host);

}  // namespace astar::daemon::http
