#include "daemon/security/tls.h"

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

}  // namespace astar::daemon
