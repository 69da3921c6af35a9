#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "daemon/http/stream.h"

namespace astar::daemon::http {

struct Reply {
  int status = 200;
  std::string type = "text/plain; charset=utf-8";
  std::string body;
};

// An object with the members "error" and "status".
Reply error_reply(int status, std::string_view message);

// The most that a request with a map may have.
inline constexpr std::size_t kMaxUploadBytes = std::size_t{256} << 20U;

// One request of a connection and its reply, in HTTP/1.1.
class Exchange {
 public:
  // The request line and all the headers together.
  static constexpr std::size_t kMaxHeaderBytes = std::size_t{64} << 10U;
  // For all the headers to come, and for any progress with a body or a reply.
  static constexpr std::chrono::seconds kPatience{10};

  // `received` holds what has been read from the stream but not parsed, and passes from one exchange to the
  // next.
  Exchange(Stream& stream, std::string& received);
  Exchange(const Exchange&) = delete;
  Exchange& operator=(const Exchange&) = delete;
  ~Exchange();

  // Returns false if no request came, or if it was malformed and has been answered.
  bool read_headers();
  std::string_view method() const;
  // Without the query.
  std::string_view path() const;
  // What follows the "?".
  std::string_view query() const;
  bool has_header(std::string_view name) const;
  // Empty if there is none.
  std::string_view header(std::string_view name) const;
  // Call it once at most. Throws astar::Error for a body that is longer, malformed or cut short. `grown`
  // hears how much has come, and may throw.
  std::string read_body(std::size_t max_bytes, const std::function<void(std::size_t)>& grown = {});
  bool body_was_too_long() const { return body_was_too_long_; }

  // For the reply, if that has not begun. The value must be fit for a header.
  void add_header(std::string_view name, std::string_view value);
  void reply(const Reply& reply);
  // Instead, sends the next piece of a reply of unknown length. The first call sends the headers, with status
  // 200 and this type. Returns false when the client has gone.
  bool stream(std::string_view type, std::string_view piece);
  // Tells the client, with the reply, that the connection ends here.
  void close_afterwards() { keep_alive_ = false; }
  // Ends the connection in place of the streamed reply, so that the client sees that something is missing.
  void cut_short() { broken_ = true; }
  // Ends the reply. Returns whether the connection can take another request.
  bool finish();

  int socket() const { return stream_.socket(); }

 private:
  struct Parser;
  enum class Parsed : std::uint8_t { whole, cut_short, too_long, malformed };

  Parsed parse(bool with_body);
  std::string reply_headers(int status, std::string_view type, std::string_view framing);
  bool send(std::string_view bytes);
  bool send(std::string head, std::string_view body, std::string_view tail);

  Stream& stream_;
  std::string& received_;
  std::unique_ptr<Parser> parser_;
  std::function<void(std::size_t)> grown_;
  std::string added_headers_;
  bool body_was_too_long_ = false;
  bool keep_alive_ = true;
  bool streaming_ = false;
  bool chunked_ = false;
  bool broken_ = false;
};

}  // namespace astar::daemon::http
