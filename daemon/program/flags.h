#pragma once

// The groups of the daemon's flags.

#include <CLI/CLI.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "daemon/http/listener.h"
#include "daemon/limits.h"
#include "daemon/log.h"
#include "daemon/net/listen_address.h"
#include "daemon/security/local_users.h"
#include "daemon/security/tls.h"
#include "daemon/security/tokens.h"

namespace astar::daemon {

// Adds --config, for a TOML file that may set any other flag.
void declare_config_file(CLI::App& app);

// Gives each limit a flag, whose default is its present value.
void declare(Limits& limits, CLI::App& app);

class LogFlags {
 public:
  void declare(CLI::App& app);
  // A log on standard error.
  Log open() const;

 private:
  std::string level_ = "info";
  std::string format_ = "plain";
};

// Who may connect. It holds for gRPC and HTTP alike.
class AccessFlags {
 public:
  void declare(CLI::App& app);

  // Throws unless the files can be used together.
  Tls tls() const;
  // Null when no tokens are asked for.
  std::unique_ptr<Tokens> tokens() const;
  // Who is served at an address. Null where tokens or certificates decide, and beyond loopback, where it
  // throws if TLS or authentication is lacking, unless the operator insists.
  std::unique_ptr<LocalUsers> users(const ListenAddress& address, const Log& log) const;

 private:
  void check_exposure(const ListenAddress& address, const Log& log) const;
  bool has_tokens() const { return !token_files_.search.empty() || !token_files_.admin.empty(); }

  Tls tls_;
  Tokens::Files token_files_;
  LocalUsers::Others others_;
  bool exposed_ = false;
};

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
