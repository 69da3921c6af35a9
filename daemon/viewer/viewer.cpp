#include "daemon/viewer/viewer.h"

#include <map>
#include <string>
#include <string_view>

namespace astar::daemon::viewer {

// The content of each file in page/, by name. The build writes the definition.
extern const std::map<std::string_view, std::string_view> kFiles;

namespace {

std::string media_type(std::string_view name) {
  static const std::map<std::string_view, std::string> kTypes = {
      {"html", "text/html"}, {"css", "text/css"}, {"js", "text/javascript"}, {"svg", "image/svg+xml"}};
  return kTypes.at(name.substr(name.rfind('.') + 1)) + "; charset=utf-8";
}

}  // namespace

void add_routes(http::Listener& listener, Server& server) {
  for (const auto& [name, content] : kFiles) {
    const http::Reply reply = {.type = media_type(name), .body = std::string(content)};
    listener.route("GET", name == "index.html" ? "/" : "/" + std::string(name), http::Audience::own_site,
                   [reply](http::Exchange& exchange) { exchange.reply(reply); });
  }
  add_bridge(listener, server);
}

}  // namespace astar::daemon::viewer
