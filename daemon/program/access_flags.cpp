#include "daemon/program/flags.h"

#include <fmt/core.h>

#include "solver/fail.h"

namespace astar::daemon {
namespace {

constexpr const char* kExposeFlag = "--allow-anyone-on-the-network";

}  // namespace

void AccessFlags::declare(CLI::App& app) {
  constexpr const char* kGroup = "Access, for gRPC and HTTP";
  const auto add_file = [&](const char* flag, std::filesystem::path& file, const char* meaning) {
    // A variable that a script forgot to set must not turn a protection off.
    const auto set = [&file, flag](const std::string& given) {
      if (given.empty()) throw CLI::ValidationError(flag, "the file's name is empty");
      file = given;
    };
    return app.add_option_function<std::string>(flag, set, meaning)->type_name("FILE")->group(kGroup);
  };
  CLI::Option* certificate =
      add_file("--tls-cert", tls_.certificate, "Speak TLS, with this PEM certificate chain");
  certificate->needs(add_file("--tls-key", tls_.key, "Its private key")->needs(certificate));
  add_file("--tls-client-ca", tls_.client_authority,
           "Admit only clients whose certificate this authority signed")
      ->needs(certificate);
  add_file("--search-tokens", token_files_.search, "Bearer tokens that may search, one to a line");
  add_file("--admin-tokens", token_files_.admin,
           "Bearer tokens that may also change maps and reload plugins");
  for (CLI::Option* option :
       {app.add_option("--allow-user", others_.users,
                       "Serve this user too, besides the daemon's own and root")
            ->type_name("NAME"),
        app.add_option("--allow-group", others_.groups, "Serve the members of this group too")
            ->type_name("NAME"),
        app.add_flag("--allow-all-users", others_.all,
                     "Serve whoever reaches a loopback port or the socket")}) {
    option->group(kGroup);
  }
  app.add_flag(kExposeFlag, exposed_, "Listen beyond loopback without both TLS and authentication")
      ->group(kGroup);
}

Tls AccessFlags::tls() const {
  server_context(tls_);  // given bad files, gRPC would start anyway, and answer nobody
  return tls_;
}

std::unique_ptr<Tokens> AccessFlags::tokens() const {
  return has_tokens() ? std::make_unique<Tokens>(token_files_) : nullptr;
}

std::unique_ptr<LocalUsers> AccessFlags::users(const ListenAddress& address, const Log& log) const {
  check_exposure(address, log);
  auto users = std::make_unique<LocalUsers>(others_, log);
  const bool authenticates = has_tokens() || tls_.is_mutual();
  if (address.is_loopback && !authenticates) return users;
  if (authenticates && users->has_others()) {
    reject(
        "tokens or client certificates decide who is served, so --allow-user, --allow-group and "
        "--allow-all-users would do nothing; remove them");
  }
  return nullptr;
}

void AccessFlags::check_exposure(const ListenAddress& address, const Log& log) const {
  const bool authenticates = has_tokens() || tls_.is_mutual();
  if (address.is_loopback || (tls_.is_on() && authenticates)) return;
  const char* danger = authenticates ? "anyone on the network could read the tokens and all that is sent"
                                     : "anyone who can reach it could read and change every map";
  if (!exposed_) {
    reject("{} is not a loopback address, and {}; add {}{}{}, or if you mean it, {}", address.text(), danger,
           tls_.is_on() ? "" : "--tls-cert and --tls-key", tls_.is_on() || authenticates ? "" : " with ",
           authenticates ? "" : "--admin-tokens or --tls-client-ca", kExposeFlag);
  }
  log(Severity::warning, fmt::format("{} is not a loopback address, and {}", address.text(), danger));
}

}  // namespace astar::daemon
