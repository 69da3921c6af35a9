#include "daemon/viewer/viewer.h"

#include <map>
#include <string>
#include <string_view>

#include "cmake/embedded_files.h"
#include "daemon/viewer/bridge.h"

namespace astar::daemon::viewer {
namespace {

std::string media_type(std::string_view name) {
  static const std::map<std::string_view, std::string> kTypes = {
      {"html", "text/html"}, {"css", "text/css"}, {"js", "text/javascript"}, {"svg", "image/svg+xml"}};
  return kTypes.at(name.substr(name.rfind('.') + 1)) + "; charset=utf-8";
}

}  // namespace

void add_routes(http::Listener& listener, Server& server) {
  for (const astar_embedded_file* file = astar_embedded_files; file->name != nullptr; ++file) {
    const std::string name = file->name;
    const http::Reply reply = {.type = media_type(name),
                               .body = std::string(file->bytes, file->bytes + file->size)};
    listener.route("GET", name == "index.html" ? "/" : "/" + name, http::Audience::own_site,
                   [reply](http::Exchange& exchange) { exchange.reply(reply); });
  }
  add_bridge(listener, server);
}

}  // namespace astar::daemon::viewer
