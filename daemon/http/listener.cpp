#include "daemon/http/listener.h"

#include <arpa/inet.h>
#include <strings.h>
#include <sys/socket.h>

#include <fmt/ranges.h>

#include <algorithm>
#include <system_error>

namespace astar::daemon::http {
namespace {

// Past this, new connections wait. Past half of it, none is kept for a further request, and none is taken
// from a user whom the daemon does not serve.
constexpr std::size_t kMaxConnections = 512;

Acceptor listen_on(const ListenAddress& address) try {
  return Acceptor(address);
} catch (const CannotListen& error) {
  throw CannotListen(fmt::format("cannot serve HTTP on {}: {}; give --http another address, or off",
                                 address.text(), std::generic_category().message(error.number())),
                     error.number());
}

// Whether a Host header names this daemon. Another site can point its own name at our address, and so become
// our "origin" in a browser's eyes; it cannot do that with an IP address or with localhost.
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

// Whether an Origin header is that of a page from `host`. Either scheme will do, since a proxy may add TLS.
bool is_own_origin(std::string_view origin, std::string_view host) {
  return origin == "http://" + std::string(host) || origin == "https://" + std::string(host);
}

// Why a request may not come from this page or under this name, or "".
std::string site_refusal(const Exchange& request, std::span<const std::string> host_names,
                         bool is_allowed_origin) {
  // Only browsers need keeping out, and they always send a Host.
  const std::string_view host = request.header("Host");
  if (request.has_header("Host") && !is_own_host(host, host_names)) {
    return "astard does not answer to this host name; use its IP address, or start it with --http-host NAME";
  }
  // An image or a script is fetched with no Origin. The page could not read the reply, but it could time it.
  const bool is_embedded =
      request.header("Sec-Fetch-Site").ends_with("-site") && request.header("Sec-Fetch-Dest") != "document";
  const bool is_foreign =
      request.has_header("Origin") ? !is_own_origin(request.header("Origin"), host) : is_embedded;
  return is_foreign && !is_allowed_origin
             ? "astard does not answer other sites' pages; --allow-origin ORIGIN lets one use /v1"
             : "";
}

// A browser asks with OPTIONS before it lets another site's page send more than a form could.
void answer_other_method(Exchange& exchange, const std::string& methods) {
  exchange.add_header("Allow", methods);
  if (exchange.method() != "OPTIONS")
    return exchange.reply(error_reply(405, "this address takes only " + methods));
  exchange.add_header("Access-Control-Allow-Methods", methods);
  exchange.add_header("Access-Control-Allow-Headers", "Authorization, *");
  exchange.add_header("Access-Control-Max-Age", "600");
  exchange.reply({.status = 204});
}

}  // namespace

std::optional<std::string_view> match(std::string_view pattern, std::string_view path) {
  const std::size_t open = pattern.find('{');
  if (open == std::string_view::npos)
    return pattern == path ? std::optional(std::string_view("")) : std::nullopt;
  if (!path.starts_with(pattern.substr(0, open))) return std::nullopt;
  const std::string_view name = path.substr(open, path.find('/', open) - open);
  const bool fits = !name.empty() && path.substr(open + name.size()) == pattern.substr(pattern.find('}') + 1);
  return fits ? std::optional(name) : std::nullopt;
}

Listener::Listener(Settings settings)
    : settings_(std::move(settings)),
      tls_(server_context(settings_.tls)),
      acceptor_(listen_on(settings_.address)) {}

Listener::~Listener() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
    for (const int socket : open_) shutdown(socket, SHUT_RDWR);
  }
  changed_.notify_all();
  acceptor_.close();
  threads_.clear();
}

void Listener::route(const std::string& method, const std::string& path, Audience audience, Handler handler) {
  routes_.push_back({method, path, audience, std::move(handler)});
}

void Listener::start() {
  acceptor_.open([this](int /*listener*/, Descriptor connection) { accept(std::move(connection)); });
}

std::string Listener::url() const {
  return fmt::format("{}://{}/", tls_ ? "https" : "http", acceptor_.address().text());
}

void Listener::accept(Descriptor connection) {
  const int socket = connection.get();
  const std::string refusal = settings_.users != nullptr ? settings_.users->refusal(socket) : "";
  threads_.remove_if([](const std::future<void>& thread) {
    return thread.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  });
  std::unique_lock lock(mutex_);
  if (!refusal.empty() && open_.size() >= kMaxConnections / 2) return;
  changed_.wait(lock, [this] { return open_.size() < kMaxConnections || stopping_; });
  if (stopping_) return;
  const auto run = [this, refusal](Descriptor owned) {
    serve(owned.get(), refusal);
    const std::scoped_lock leaving(mutex_);
    open_.erase(owned.get());
    changed_.notify_all();
  };
  try {
    threads_.push_back(std::async(std::launch::async, run, std::move(connection)));
    open_.insert(socket);
  } catch (const std::system_error& error) {
    settings_.log(Severity::debug,
                  fmt::format("closed an HTTP connection for want of a thread: {}", error.what()));
  }
}

void Listener::serve(int socket, const std::string& refusal) try {
  Stream stream(socket, tls_.get());
  std::string received;
  for (bool more = true; more;) {
    Exchange exchange(stream, received);
    if (!exchange.read_headers()) break;
    if (const std::scoped_lock lock(mutex_); open_.size() > kMaxConnections / 2) exchange.close_afterwards();
    dispatch(exchange, refusal);
    more = exchange.finish();
  }
  stream.finish();
} catch (const std::exception& error) {
  settings_.log(Severity::error, fmt::format("an HTTP connection failed: {}", error.what()));
}

void Listener::dispatch(Exchange& exchange, const std::string& refusal) const {
  const std::string_view method = exchange.method() == "HEAD" ? "GET" : exchange.method();
  const std::string_view path = exchange.path();
  const Route* found = nullptr;
  Audience audience = Audience::allowed_sites;  // which may hear that nothing is at an address
  std::vector<std::string_view> methods;
  for (const Route& route : routes_) {
    if (!match(route.path, path)) continue;
    audience = route.audience;
    methods.emplace_back(route.method);
    if (route.method == method) found = &route;
  }

  const std::string_view origin = exchange.header("Origin");
  const auto allowed = std::ranges::find_if(settings_.origins,
                                            [&](const std::string& it) { return it == origin || it == "*"; });
  const bool is_allowed_origin =
      audience == Audience::allowed_sites && !origin.empty() && allowed != settings_.origins.end();
  if (is_allowed_origin) {
    exchange.add_header("Access-Control-Allow-Origin", *allowed);
    exchange.add_header("Access-Control-Expose-Headers", "*");
    exchange.add_header("Vary", "Origin");
  }
  if (audience != Audience::anyone) {
    const std::string reason =
        refusal.empty() ? site_refusal(exchange, settings_.host_names, is_allowed_origin) : refusal;
    if (!reason.empty()) {
      exchange.close_afterwards();
      return exchange.reply(error_reply(403, reason));
    }
  }
  if (found != nullptr) return found->handler(exchange);
  if (methods.empty())
    return exchange.reply(error_reply(404, "nothing is at this address; see /v1/openapi.json"));
  answer_other_method(exchange, fmt::format("{}", fmt::join(methods, ", ")));
}

}  // namespace astar::daemon::http
