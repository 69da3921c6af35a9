#include "daemon/security/tls.h"

#include <array>
#include <fstream>
#include <sstream>

#include "daemon/descriptor.h"
#include "solver/fail.h"

namespace astar::daemon {

std::string read_pem(const std::filesystem::path& file) {
  const std::ifstream in(file);
  if (!in) fail(Fault::not_found, "cannot read {}: {}", file.string(), system_reason());
  std::ostringstream text;
  text << in.rdbuf();
  if (text.view().find("-----BEGIN ") == std::string_view::npos) {
    reject("{} holds no certificate or key in PEM form", file.string());
  }
  return text.str();
}

std::shared_ptr<SSL_CTX> server_context(const Tls& tls) {
  if (!tls.is_on()) return nullptr;
  for (const auto& file : {tls.certificate, tls.key, tls.client_authority}) {
    if (!file.empty()) read_pem(file);
  }
  std::shared_ptr<SSL_CTX> context(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  SSL_CTX_set_min_proto_version(context.get(), TLS1_2_VERSION);
  SSL_CTX_set_default_passwd_cb(context.get(), [](char*, int, int, void*) { return -1; });
  if (SSL_CTX_use_certificate_chain_file(context.get(), tls.certificate.c_str()) != 1) {
    reject("{} holds no certificate that can be used", tls.certificate.string());
  }
  if (SSL_CTX_use_PrivateKey_file(context.get(), tls.key.c_str(), SSL_FILETYPE_PEM) != 1 ||
      SSL_CTX_check_private_key(context.get()) != 1) {
    reject("{} is not the unencrypted private key of {}", tls.key.string(), tls.certificate.string());
  }
  if (!tls.is_mutual()) return context;

  if (SSL_CTX_load_verify_locations(context.get(), tls.client_authority.c_str(), nullptr) != 1) {
    reject("{} holds no certificate that can be used", tls.client_authority.string());
  }
  SSL_CTX_set_verify(context.get(), SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, nullptr);
  // Without one, a server that verifies its clients fails every resumed session.
  constexpr std::array<unsigned char, 6> kSessionContext = {'a', 's', 't', 'a', 'r', 'd'};
  SSL_CTX_set_session_id_context(context.get(), kSessionContext.data(), kSessionContext.size());
  return context;
}

}  // namespace astar::daemon
