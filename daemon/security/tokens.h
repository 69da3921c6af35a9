#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <shared_mutex>
#include <string>
#include <string_view>
#include <vector>

namespace astar::daemon {

// Each includes the one before.
enum class Right : std::uint8_t { search, admin };

// The bearer tokens that the daemon accepts. Any thread may use it. No message quotes a token.
class Tokens {
 public:
  // One token to a line. Either path may be empty.
  struct Files {
    std::filesystem::path search;
    std::filesystem::path admin;
  };

  explicit Tokens(Files files);

  // Reads the files again. If that throws, the tokens stay as they were.
  void reload();
  // What the value of an `authorization` header grants, if anything.
  std::optional<Right> right_of(std::string_view authorization) const;

 private:
  struct Token {
    std::string secret;
    Right right;
  };

  Files files_;
  mutable std::shared_mutex mutex_;
  std::vector<Token> tokens_;
};

// Throws an error that begins with `place`, unless the text can be a token.
void check_token(std::string_view token, std::string_view place);
// The tokens in a file, without blank lines and lines that begin with '#'. There may be none.
std::vector<std::string> read_tokens(const std::filesystem::path& file);

}  // namespace astar::daemon
