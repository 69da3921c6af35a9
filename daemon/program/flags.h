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
  void declare(CLI::App& app);
  // Nothing for `--http off`, which is the default beside a Unix socket.
  std::optional<http::Listener::Settings> settings(const ListenAddress& grpc, const Tls& tls,
                                                   bool has_tokens) const;

 private:
  std::optional<std::string> address_;
  std::vector<std::string> host_names_;
  std::vector<std::string> origins_;
};

}  // namespace astar::daemon
