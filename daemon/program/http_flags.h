#pragma once

#include <CLI/CLI.hpp>
#include <optional>
#include <string>
#include <vector>

#include "daemon/http/listener.h"
#include "daemon/security/tls.h"

namespace astar::daemon {

class HttpFlags {
 public:
  void declare(CLI::App& app) {
    app.add_option("--http", address_,
                   "Where to serve the viewer, health and metrics. Port 0 takes a free one")
        ->type_name("IP:PORT|off")
        ->default_str(kDefault);
    app.add_option("--http-host", host_names_,
                   "Answer to this host name too, besides IP addresses and localhost")
        ->type_name("NAME");
  }

  // Nothing for `--http off`, which is the default beside a Unix socket.
  std::optional<http::Listener::Settings> settings(const ListenAddress& grpc, const Tls& tls) const {
    const std::string address = address_.value_or(grpc.socket_file.empty() ? kDefault : "off");
    if (address == "off") return std::nullopt;
    return http::Listener::Settings{parse_listen_address(address), host_names_, tls};
  }

 private:
  static constexpr const char* kDefault = "127.0.0.1:8050";

  std::optional<std::string> address_;
  std::vector<std::string> host_names_;
};

}  // namespace astar::daemon
