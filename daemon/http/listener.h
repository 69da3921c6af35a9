#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <future>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "daemon/http/exchange.h"
#include "daemon/net/acceptor.h"
#include "daemon/security/local_users.h"
#include "daemon/security/tls.h"

namespace astar::daemon::http {

// Who a route answers.
enum class Audience : std::uint8_t {
  // Users that the daemon serves, if their request's Host is an IP address, localhost or one of
  // Settings::host_names, and no other site's page has made it.
  own_site,
  // The same, but pages from Settings::origins may ask too, and read the reply.
  allowed_sites,
  // Any request. For replies that tell nothing, such as health checks, which come under all sorts of names.
  anyone,
};

// If the path fits the pattern, what stands in it for "{name}", which is one segment; "" if there is none.
std::optional<std::string_view> match(std::string_view pattern, std::string_view path);

// An HTTP server, with a thread for each connection. Add routes, then start it.
class Listener {
 public:
  struct Settings {
    ListenAddress address;
    std::vector<std::string> host_names;
    std::vector<std::string> origins;  // as browsers write them, or "*"
    Tls tls;
    const LocalUsers* users = nullptr;  // null to let every connection in
    Log log;
  };
  // It must reply, and runs on many threads at once.
  using Handler = std::function<void(Exchange&)>;

  // Takes the port, or throws CannotListen.
  explicit Listener(Settings settings);
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  // Hangs up on every client, and waits for the handlers.
  ~Listener();

  // A route for GET also answers HEAD. The path is a pattern for `match`.
  void route(const std::string& method, const std::string& path, Audience audience, Handler handler);
  void start();
  // Such as "http://127.0.0.1:8050/", with the port that it got.
  std::string url() const;

 private:
  struct Route {
    std::string method;
    std::string path;
    Audience audience;
    Handler handler;
  };

  void accept(Descriptor connection);
  void serve(int socket, const std::string& refusal);
  void dispatch(Exchange& exchange, const std::string& refusal) const;

  Settings settings_;
  std::shared_ptr<SSL_CTX> tls_;
  std::vector<Route> routes_;
  Acceptor acceptor_;
  std::list<std::future<void>> threads_;  // while the acceptor is open, only it may look

  std::mutex mutex_;  // guards all below
  std::condition_variable changed_;
  std::set<int> open_;
  bool stopping_ = false;
};

}  // namespace astar::daemon::http
