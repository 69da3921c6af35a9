#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "daemon/net/listen_address.h"

namespace astar::daemon::http {

struct Reply {
  int status = 200;
  std::string type = "text/plain; charset=utf-8";
  std::string body;
};

// Sends the next piece of a stream. False when the client has gone or the listener is stopping.
using Write = std::function<bool(std::string_view)>;
// Writes the body of a reply, once its headers have gone out.
using Stream = std::function<void(const Write&)>;

struct Post {
  std::string authorization;  // the header, or empty
  // Reads the body; call it once at most. Throws astar::Error for one that is longer or cut short.
  std::function<std::string(std::size_t max_bytes)> read_body;
};

// Who a route answers.
enum class Audience : std::uint8_t {
  // Requests whose Host is an IP address, localhost or one of Settings::host_names, and which no other site's
  // page has made.
  own_site,
  // Any request. For replies that tell nothing, such as health checks, which come under all sorts of names.
  anyone,
};

// An HTTP server. Add routes, then start it. Handlers run on many threads at once, until it is destroyed.
// Streams can hold only some of those threads, so a `get` route answers however many are open.
class Listener {
 public:
  static constexpr int kMaxStreams = 48;

  struct Settings {
    ListenAddress address;
    std::vector<std::string> host_names;
    // PEM files. With a certificate it speaks HTTPS, and with an authority too it demands clients'
    // certificates.
    std::string certificate_file;
    std::string key_file;
    std::string client_authority_file;
  };

  // Takes the port, or throws astar::Error.
  explicit Listener(const Settings& settings);
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  // Makes every Write fail, and waits for the handlers.
  ~Listener();

  // `handler` is given the Authorization header, and must be quick.
  void get(const std::string& path, Audience audience,
           std::function<Reply(const std::string& authorization)> handler);
  // A POST from this site whose reply may take long. Past kMaxStreams the answer is 503.
  void stream(const std::string& path, std::function<Stream(const Post&)> handler);

  void start();
  // Such as "http://127.0.0.1:8050/", with the port that it got.
  std::string url() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace astar::daemon::http
