#pragma once

#include <CLI/CLI.hpp>
#include <memory>

#include "daemon/log.h"
#include "daemon/net/listen_address.h"
#include "daemon/security/local_users.h"
#include "daemon/security/tls.h"
#include "daemon/security/tokens.h"

namespace astar::daemon {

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

}  // namespace astar::daemon
