#pragma once

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>

#include <string>
#include <string_view>

#include "solver/fail.h"

namespace bench {

namespace http = boost::beast::http;

// One kept connection to a port on loopback.
class HttpClient {
 public:
  explicit HttpClient(const std::string& url) {
    socket_.connect({boost::asio::ip::address_v4::loopback(),
                     static_cast<std::uint16_t>(std::stoi(url.substr(url.rfind(':') + 1)))});
    socket_.set_option(boost::asio::ip::tcp::no_delay(true));
    received_.reserve(1 << 16);  // or else Beast reads 512 bytes at a time
  }

  std::string ask(http::verb method, const std::string& target, std::string_view body = "") {
    http::request<http::span_body<const char>> request(method, target, 11);
    request.set(http::field::host, "127.0.0.1");
    request.body() = {body.data(), body.size()};
    request.prepare_payload();
    http::write(socket_, request);
    http::response_parser<http::string_body> reply;
    reply.body_limit(std::uint64_t{1} << 30U);
    http::read(socket_, received_, reply);
    if (reply.get().result_int() >= 300) astar::reject("{} failed: {}", target, reply.get().body());
    return std::move(reply.get().body());
  }

 private:
  boost::asio::io_context context_;
  boost::asio::ip::tcp::socket socket_{context_};
  boost::beast::flat_buffer received_;
};

}  // namespace bench
