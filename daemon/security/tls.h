#pragma once

#include <filesystem>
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

}  // namespace astar::daemon
