#include "daemon/http/listener.h"

#include <httplib.h>
#include <sys/socket.h>

#include <atomic>
#include <chrono>
#include <future>
#include <list>
#include <optional>
#include <semaphore>
#include <set>
#include <system_error>
#include <thread>
#include <utility>

#include "daemon/http/own_site.h"
#include "daemon/pool/quota.h"
#include "solver/fail.h"

namespace astar::daemon::http {
namespace {

constexpr int kMaxConnections = 512;
constexpr std::chrono::seconds kSilence(10);
constexpr int kSecondsBeforeFirstByte = 2;

std::unique_ptr<httplib::Server> make_server(const Listener::Settings& settings) {
  if (settings.certificate_file.empty()) return std::make_unique<httplib::Server>();
  const std::string& authority = settings.client_authority_file;
  auto server =
      std::make_unique<httplib::SSLServer>(settings.certificate_file.c_str(), settings.key_file.c_str(),
                                           authority.empty() ? nullptr : authority.c_str());
  if (!server->is_valid()) {
    reject("cannot serve HTTPS with the certificate {} and the key {}", settings.certificate_file,
           settings.key_file);
  }
  return server;
}

// The library's own pool has an endless queue, so a flood would take every descriptor, and a few silent
// connections would keep /healthz waiting. This holds up the accepting instead, and keeps no idle thread.
class ThreadPerConnection final : public httplib::TaskQueue {
  // Later versions of the library ask whether the task was taken.
  using Taken = decltype(std::declval<httplib::TaskQueue>().enqueue({}));

 public:
  Taken enqueue(std::function<void()> task) override {
    places_.acquire();
    threads_.remove_if([](const std::future<void>& thread) {
      return thread.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    const auto serve = [this, task = std::move(task)] {
      task();
      places_.release();
    };
    try {
      threads_.push_back(std::async(std::launch::async, serve));
    } catch (const std::system_error&) {
      serve();  // no thread is to be had
    }
    return static_cast<Taken>(true);
  }
  void shutdown() override { threads_.clear(); }

 private:
  std::counting_semaphore<> places_{kMaxConnections};
  std::list<std::future<void>> threads_;
};

void configure(httplib::Server& server) {
  server.new_task_queue = [] { return new ThreadPerConnection; };
  // One request to a connection. An idle one would hold a thread, and the unread body of a refused request
  // would be taken for the next request, with whatever Host and Origin another site had written into it.
  server.set_keep_alive_max_count(1);
  server.set_keep_alive_timeout(kSecondsBeforeFirstByte);
  server.set_read_timeout(kSilence);
  server.set_write_timeout(kSilence);
  server.set_tcp_nodelay(true);
  server.set_default_headers(
      {{"Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"},
       {"X-Content-Type-Options", "nosniff"},
       {"Cross-Origin-Resource-Policy", "same-origin"},
       {"Cache-Control", "no-store"}});
}

void send(const Reply& reply, httplib::Response& response) {
  response.status = reply.status;
  response.set_content(reply.body, reply.type);
}

std::string read_body(const httplib::Request& request, const httplib::ContentReader& reader,
                      std::size_t max_bytes, const std::atomic<bool>& stopping) {
  if (request.is_multipart_form_data()) reject("the request is a form, which nothing here reads");
  std::string body;
  bool too_long = std::strtoull(request.get_header_value("Content-Length").c_str(), nullptr, 10) > max_bytes;
  const bool whole = !too_long && reader([&](const char* bytes, std::size_t size) {
    too_long = size > max_bytes - body.size();
    if (!too_long) body.append(bytes, size);
    return !too_long && !stopping;
  });
  if (too_long) fail(Fault::over_limit, "the request is past the limit of {} MiB", max_bytes >> 20U);
  if (!whole) reject("the request was cut short");
  return body;
}

}  // namespace

struct Listener::Parts {
  // The reply to a request that must get no further. The library would read any body that it is left with.
  std::optional<Reply> refusal(const httplib::Request& request) const {
    const bool gets = request.method == "GET" || request.method == "HEAD";
    if (gets && open_paths.contains(request.path)) return std::nullopt;
    // Only browsers need keeping out, and they always send a Host.
    const std::string host = request.get_header_value("Host");
    if (request.has_header("Host") && !is_own_host(host, settings.host_names)) {
      return Reply{.status = 403,
                   .body =
                       "astard does not answer to this host name. Use its IP address, or start it with "
                       "--http-host NAME.\n"};
    }
    if (request.has_header("Origin") && !is_own_origin(request.get_header_value("Origin"), host)) {
      return Reply{.status = 403, .body = "astard does not answer other sites' pages.\n"};
    }
    if (gets ? get_paths.contains(request.path)
             : request.method == "POST" && stream_paths.contains(request.path)) {
      return std::nullopt;
    }
    return Reply{.status = 404, .body = "Nothing is here.\n"};
  }

  Settings settings;
  std::unique_ptr<httplib::Server> server = make_server(settings);
  std::set<std::string> get_paths;
  std::set<std::string> open_paths;
  std::set<std::string> stream_paths;
  Quota streams{kMaxStreams};
  int socket = -1;
  std::atomic<bool> stopping = false;
  std::atomic<bool> stopped = false;
  std::thread accepting;
};

Listener::Listener(const Settings& settings) : parts_(new Parts{settings}) {
  httplib::Server& server = *parts_->server;
  configure(server);
  // In place of the library's SO_REUSEPORT, under which two daemons would silently share a port.
  server.set_socket_options([this](int socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    parts_->socket = socket;
  });
  server.set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
    const std::optional<Reply> refusal = parts_->refusal(request);
    if (refusal) send(*refusal, response);
    return refusal ? httplib::Server::HandlerResponse::Handled : httplib::Server::HandlerResponse::Unhandled;
  });

  const ListenAddress& address = settings.address;
  const std::string ip = address.ip();
  int& port = parts_->settings.address.port;
  if (port == 0) {
    port = server.bind_to_any_port(ip);
  } else if (!server.bind_to_port(ip, port)) {
    port = -1;
  }
  if (port < 0) {
    reject(
        "cannot serve HTTP on {}:{}: the port is in use or not allowed, or the address is not this "
        "machine's; give --http another address, or off",
        address.host, address.port);
  }
  // The library's backlog is 5, and a connection past that waits a second.
  listen(parts_->socket, SOMAXCONN);
}

Listener::~Listener() {
  parts_->stopping = true;
  if (!parts_->accepting.joinable()) {
    close(parts_->socket);
    return;
  }
  parts_->server->stop();
  parts_->accepting.join();
}

void Listener::get(const std::string& path, Audience audience,
                   std::function<Reply(const std::string&)> handler) {
  parts_->get_paths.insert(path);
  if (audience == Audience::anyone) parts_->open_paths.insert(path);
  parts_->server->Get(
      path, [handler = std::move(handler)](const httplib::Request& request, httplib::Response& response) {
        send(handler(request.get_header_value("Authorization")), response);
      });
}

void Listener::stream(const std::string& path, std::function<Stream(const Post&)> handler) {
  parts_->stream_paths.insert(path);
  parts_->server->Post(path, [&parts = *parts_, handler = std::move(handler)](
                                 const httplib::Request& request, httplib::Response& response,
                                 const httplib::ContentReader& reader) {
    const auto place = std::make_shared<Quota::Share>(parts.streams);
    if (!place->resize(1)) {
      send({.status = 503,
            .body = fmt::format("astard is at its limit of {} HTTP streams; try again.\n", kMaxStreams)},
           response);
      return;
    }
    Stream stream = handler({request.get_header_value("Authorization"), [&](std::size_t max_bytes) {
                               return read_body(request, reader, max_bytes, parts.stopping);
                             }});
    response.status = 200;
    response.set_chunked_content_provider(
        "application/octet-stream",
        [&parts, place, stream = std::move(stream)](std::size_t, httplib::DataSink& sink) {
          stream([&](std::string_view bytes) {
            return !parts.stopping && sink.write(bytes.data(), bytes.size());
          });
          sink.done();
          return true;
        });
  });
}

void Listener::start() {
  parts_->accepting = std::thread([this] {
    parts_->server->listen_after_bind();
    parts_->stopped = true;
  });
  // The library ignores a stop that comes before it runs.
  while (!parts_->server->is_running() && !parts_->stopped) std::this_thread::yield();
}

std::string Listener::url() const {
  const Settings& settings = parts_->settings;
  return fmt::format("{}://{}:{}/", settings.certificate_file.empty() ? "http" : "https",
                     settings.address.host, settings.address.port);
}

}  // namespace astar::daemon::http
