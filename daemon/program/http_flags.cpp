#include "daemon/program/flags.h"

#include "readers/text.h"
#include "solver/fail.h"

namespace astar::daemon {
namespace {

constexpr const char* kDefaultHttpAddress = "127.0.0.1:8050";

// As a browser writes it in the Origin header. Any page can have the origin "null", so that is none.
std::string origin_from(const std::string& given) {
  std::string origin = formats::lower_case(given);
  if (origin.ends_with('/')) origin.pop_back();
  const std::size_t scheme_end = origin.find("://");
  constexpr const char* kHostLetters = "abcdefghijklmnopqrstuvwxyz0123456789-_.:[]";
  if (scheme_end == std::string::npos || origin.find_first_not_of(kHostLetters) != scheme_end + 1 ||
      origin.find_first_not_of(kHostLetters, scheme_end + 3) != std::string::npos) {
    reject("--allow-origin: {} is no origin; write it as https://example.org or http://localhost:5173",
           formats::excerpt(given));
  }
  if (origin.ends_with(origin.starts_with("https:") ? ":443" : ":80")) origin.resize(origin.rfind(':'));
  return origin;
}

}  // namespace

void HttpFlags::declare(CLI::App& app) {
  app.add_option("--http", address_,
                 "Where to serve JSON, the viewer, health and metrics. Port 0 takes a free one")
      ->type_name("IP:PORT|off")
      ->default_str(kDefaultHttpAddress);
  app.add_option("--http-host", host_names_,
                 "Answer to this host name too, besides IP addresses and localhost")
      ->type_name("NAME");
  app.add_option("--allow-origin", origins_,
                 "Let this site's pages use the JSON routes. With tokens, * lets any")
      ->type_name("ORIGIN");
}

std::optional<http::Listener::Settings> HttpFlags::settings(const ListenAddress& grpc, const Tls& tls,
                                                            bool has_tokens) const {
  const std::string address = address_.value_or(grpc.socket_file.empty() ? kDefaultHttpAddress : "off");
  if (address == "off") return std::nullopt;
  http::Listener::Settings settings = {
      .address = parse_listen_address(address), .host_names = host_names_, .tls = tls};
  for (const std::string& origin : origins_) {
    if (origin == "*" && !has_tokens)
      reject(
          "--allow-origin '*' would let every site read and change every map; name the sites, or set up "
          "tokens");
    settings.origins.push_back(origin == "*" ? origin : origin_from(origin));
  }
  return settings;
}

}  // namespace astar::daemon
