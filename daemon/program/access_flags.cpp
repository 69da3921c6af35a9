#include "daemon/program/access_flags.h"

#include <openssl/ssl.h>

#include "solver/fail.h"

namespace astar::daemon {
namespace {

constexpr const char* kExposeFlag = "--allow-anyone-on-the-network";

// gRPC would log its complaint, start anyway, and answer nobody.
void check_files(const Tls& tls) {
  for (const auto& file : {tls.certificate, tls.key, tls.client_authority}) {
    if (!file.empty()) read_pem(file);
  }
  const std::unique_ptr<SSL_CTX, void (*)(SSL_CTX*)> context(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  SSL_CTX_set_default_passwd_cb(context.get(), [](char*, int, int, void*) { return -1; });
  if (SSL_CTX_use_certificate_chain_file(context.get(), tls.certificate.c_str()) != 1) {
    reject("{} holds no certificate that can be used", tls.certificate.string());
  }
  if (SSL_CTX_use_PrivateKey_file(context.get(), tls.key.c_str(), SSL_FILETYPE_PEM) != 1 ||
      SSL_CTX_check_private_key(context.get()) != 1) {
    reject("{} is not the unencrypted private key of {}", tls.key.string(), tls.certificate.string());
  }
  if (tls.is_mutual() &&
      SSL_CTX_load_verify_locations(context.get(), tls.client_authority.c_str(), nullptr) != 1) {
    reject("{} holds no certificate that can be used", tls.client_authority.string());
  }
}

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
  app.add_flag(kExposeFlag, exposed_, "Listen beyond loopback without both TLS and authentication")
      ->group(kGroup);
}

Tls AccessFlags::tls() const {
  if (tls_.is_on()) check_files(tls_);
  return tls_;
}

std::unique_ptr<Tokens> AccessFlags::tokens() const {
  return has_tokens() ? std::make_unique<Tokens>(token_files_) : nullptr;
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
