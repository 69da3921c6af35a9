#include "daemon/http/exchange.h"

#include <fmt/core.h>

#include <array>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/status.hpp>
#include <boost/beast/http/string_body.hpp>
#include <limits>
#include <utility>

#include "json/text.h"
#include "solver/fail.h"

namespace astar::daemon::http {
namespace {

namespace beast = boost::beast::http;

constexpr std::string_view kFixedHeaders =
    "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'\r\n"
    "X-Content-Type-Options: nosniff\r\n"
    "Cross-Origin-Resource-Policy: same-origin\r\n"
    "Cache-Control: no-store\r\n";

constexpr unsigned kHttp11 = 11;
constexpr int kNoContent = 204;

std::string_view view(boost::beast::string_view text) { return {text.data(), text.size()}; }

}  // namespace

Reply error_reply(int status, std::string_view message) {
  return {status, "application/json",
          fmt::format("{{\"error\": {}, \"status\": {}}}\n", json_string(message), status)};
}

struct Exchange::Parser : beast::request_parser<beast::string_body> {};

Exchange::Exchange(Stream& stream, std::string& received)
    : stream_(stream), received_(received), parser_(std::make_unique<Parser>()) {
  parser_->header_limit(kMaxHeaderBytes);
  parser_->body_limit(std::numeric_limits<std::uint64_t>::max());  // until read_body knows better
}

Exchange::~Exchange() = default;

Exchange::Parsed Exchange::parse(bool with_body) try {
  const Stream::Clock::time_point header_deadline = Stream::Clock::now() + kPatience;
  std::size_t header_bytes = 0;
  std::array<char, 65'536> room;
  parser_->eager(with_body);
  while (!(with_body ? parser_->is_done() : parser_->is_header_done())) {
    boost::beast::error_code error = beast::error::need_more;
    const std::size_t used = received_.empty() ? 0 : parser_->put(boost::asio::buffer(received_), error);
    received_.erase(0, used);
    if (grown_) grown_(parser_->get().body().size());
    // Beast's own limit starts afresh after each line that it has taken, and leaves out those between chunks.
    header_bytes += with_body ? 0 : used;
    const std::size_t unfinished = error == beast::error::need_more ? received_.size() : 0;
    if (header_bytes + unfinished > kMaxHeaderBytes || error == beast::error::header_limit ||
        error == beast::error::body_limit) {
      return Parsed::too_long;
    }
    if (!error) continue;
    if (error != beast::error::need_more) return Parsed::malformed;
    const std::size_t count =
        stream_.read(room, with_body ? Stream::Clock::now() + kPatience : header_deadline);
    if (count == 0) return Parsed::cut_short;
    received_.append(room.data(), count);
  }
  return Parsed::whole;
} catch (const std::length_error&) {
  return Parsed::too_long;  // Beast keeps no single header of 64 KiB
}

bool Exchange::read_headers() {
  const Parsed parsed = parse(false);
  if (parsed == Parsed::cut_short) return false;
  // With any other encoding, it is not certain where the body ends.
  if (parsed == Parsed::whole && has_header("Transfer-Encoding") == parser_->chunked()) return true;
  close_afterwards();
  reply(parsed == Parsed::too_long
            ? error_reply(431, fmt::format("the request's headers are past the limit of {} KiB",
                                           kMaxHeaderBytes >> 10U))
            : error_reply(400, "the request is not well-formed HTTP/1.1"));
  return false;
}

std::string_view Exchange::method() const { return view(parser_->get().method_string()); }

std::string_view Exchange::path() const {
  const std::string_view target = view(parser_->get().target());
  return target.substr(0, target.find('?'));
}

std::string_view Exchange::query() const {
  const std::string_view rest = view(parser_->get().target()).substr(path().size());
  return rest.substr(rest.empty() ? 0 : 1);
}

bool Exchange::has_header(std::string_view name) const {
  return parser_->get().count({name.data(), name.size()}) > 0;
}

std::string_view Exchange::header(std::string_view name) const {
  return view(parser_->get()[boost::beast::string_view(name.data(), name.size())]);
}

std::string Exchange::read_body(std::size_t max_bytes, const std::function<void(std::size_t)>& grown) {
  grown_ = grown;
  Parsed parsed = Parsed::too_long;
  if (parser_->content_length().value_or(0) <= max_bytes) {
    parser_->body_limit(max_bytes);
    if (boost::beast::iequals(parser_->get()[beast::field::expect], "100-continue"))
      send("HTTP/1.1 100 Continue\r\n\r\n");
    parsed = parse(true);
  }
  if (parsed == Parsed::too_long) {
    body_was_too_long_ = true;
    const bool large = max_bytes >> 20U > 0;
    fail(Fault::over_limit, "the request is past the limit of {} {}", max_bytes >> (large ? 20U : 10U),
         large ? "MiB" : "KiB");
  }
  if (parsed != Parsed::whole)
    reject("the request's body is {}", parsed == Parsed::malformed ? "malformed" : "cut short");
  return std::move(parser_->get().body());
}

void Exchange::add_header(std::string_view name, std::string_view value) {
  added_headers_.append(name).append(": ").append(value).append("\r\n");
}

std::string Exchange::reply_headers(int status, std::string_view type, std::string_view framing) {
  // An unread body would be taken for the next request, with whatever Host and Origin another site wrote in
  // it.
  keep_alive_ = keep_alive_ && parser_->is_done() && parser_->keep_alive();
  // A client that knows when an idle connection is closed does not send a request just then.
  add_header("Connection", keep_alive_ ? "keep-alive" : "close");
  if (keep_alive_) add_header("Keep-Alive", fmt::format("timeout={}", kPatience.count()));
  if (status != kNoContent)
    added_headers_.append("Content-Type: ").append(type).append("\r\n").append(framing);
  return fmt::format("HTTP/1.1 {} {}\r\n{}{}\r\n", status,
                     view(beast::obsolete_reason(beast::int_to_status(status))), added_headers_,
                     kFixedHeaders);
}

bool Exchange::send(std::string_view bytes) {
  broken_ = broken_ || !stream_.write(bytes, kPatience);
  return !broken_;
}

// A short reply goes in one packet, and a long one is not copied.
bool Exchange::send(std::string head, std::string_view body, std::string_view tail) {
  if (body.size() > kMaxHeaderBytes) return send(head) && send(body) && send(tail);
  return send(head.append(body).append(tail));
}

void Exchange::reply(const Reply& reply) {
  send(reply_headers(reply.status, reply.type, fmt::format("Content-Length: {}\r\n", reply.body.size())),
       method() == "HEAD" ? "" : std::string_view(reply.body), "");
}

bool Exchange::stream(std::string_view type, std::string_view piece) {
  std::string head;
  if (!std::exchange(streaming_, true)) {
    chunked_ = parser_->get().version() >= kHttp11;
    if (!chunked_) close_afterwards();
    head = reply_headers(200, type, chunked_ ? "Transfer-Encoding: chunked\r\n" : "");
  }
  if (method() == "HEAD" || piece.empty()) return send(head);
  if (!chunked_) return send(std::move(head), piece, "");
  return send(head + fmt::format("{:x}\r\n", piece.size()), piece, "\r\n");
}

bool Exchange::finish() {
  if (chunked_ && method() != "HEAD") send("0\r\n\r\n");
  return keep_alive_ && !broken_;
}

}  // namespace astar::daemon::http
