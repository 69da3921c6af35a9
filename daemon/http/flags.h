#pragma once

#include <CLI/CLI.hpp>
#include <optional>
#include <string>
#include <vector>

#include "daemon/http/listener.h"

namespace astar::daemon::http {

class Flags {
 public:
  void declare(CLI::App& app) {
    app.add_option("--http", address_, "Where to serve the viewer, or off. Port 0 takes a free one")
        ->type_name("IP:PORT|off")
        ->capture_default_str();
    app.add_option("--http-host", host_names_,
                   "Answer to this host name too, besides IP addresses and localhost")
        ->type_name("NAME")
        ->allow_extra_args(false);
  }

  // Nothing for `--http off`.
  std::optional<Listener::Settings> settings() const {
    if (address_ == "off") return std::nullopt;
    return Listener::Settings{.address = parse_listen_address(address_), .host_names = host_names_};
  }

 private:
  std::string address_ = "127.0.0.1:8050";
  std::vector<std::string> host_names_;
};

}  // namespace astar::daemon::http
