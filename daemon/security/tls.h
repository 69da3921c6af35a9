#pragma once

#include <openssl/ssl.h>

#include <filesystem>
#include <memory>
#include <string>

namespace astar::daemon {

// PEM files. Without a certificate there is no TLS.
struct Tls {
  std::filesystem::path certificate;  // with any intermediates after it
  std::filesystem::path key;
  std::filesystem::path client_authority;  // if set, clients need a certificate that it signed

  bool is_on() const { return !certificate.empty(); }
  bool is_mutual() const { return !client_authority.empty(); }
};

// Throws an error that names the file if it cannot be read, or holds no PEM.
std::string read_pem(const std::filesystem::path& file);

// OpenSSL's settings for a server, or null if TLS is off. Throws an error that names a file which is of no
// use.
std::shared_ptr<SSL_CTX> server_context(const Tls& tls);

}  // namespace astar::daemon
