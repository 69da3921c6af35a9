#pragma once

#include <string>

namespace astar::cli {

// How to reach a daemon that asks for TLS or a token.
struct Access {
  bool tls = false;  // implied by the next two
  std::string authority_file;
  std::string certificate_file;
  std::string key_file;
  std::string token_file;
  std::string token;  // when there is no file
  bool token_in_clear = false;

  bool uses_tls() const { return tls || !authority_file.empty() || !certificate_file.empty(); }
};

}  // namespace astar::cli
