#include "daemon/security/tokens.h"

#include <openssl/crypto.h>

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <mutex>
#include <utility>

#include "daemon/descriptor.h"
#include "solver/fail.h"
#include "solver/names.h"

namespace astar::daemon {
namespace {

constexpr std::size_t kMinTokenLength = 16;
constexpr std::size_t kMaxTokenLength = 4096;

std::string_view without_spaces(std::string_view text) {
  constexpr std::string_view kSpaces = " \t\r";
  text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
  return text.substr(0, text.find_last_not_of(kSpaces) + 1);
}

// Its time does not depend on where the two differ.
bool is_same_secret(std::string_view known, std::string_view given) {
  return known.size() == given.size() && CRYPTO_memcmp(known.data(), given.data(), known.size()) == 0;
}

}  // namespace

void check_token(std::string_view token, std::string_view place) {
  if (token.size() < kMinTokenLength || token.size() > kMaxTokenLength ||
      !std::ranges::all_of(token, [](char c) { return c > ' ' && c <= '~'; })) {
    reject(
        "{}: a token is {} to {} printable ASCII characters with no spaces, as from `openssl rand -hex 32`",
        place, kMinTokenLength, kMaxTokenLength);
  }
}

std::vector<std::string> read_tokens(const std::filesystem::path& file) {
  std::ifstream in(file);
  std::vector<std::string> tokens;
  std::string line;
  for (int number = 1; std::getline(in, line); ++number) {
    if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
    const std::string_view token = without_spaces(line);
    if (token.empty() || token.starts_with('#')) continue;
    check_token(token, fmt::format("{}, line {}", file.string(), number));
    tokens.emplace_back(token);
  }
  if (!in.eof()) fail(Fault::not_found, "cannot read the token file {}: {}", file.string(), system_reason());
  return tokens;
}

Tokens::Tokens(Files files) : files_(std::move(files)) {
  reload();
  if (tokens_.empty()) reject("the token files hold no token, so every call would be refused");
}

void Tokens::reload() {
  std::vector<Token> tokens;
  for (const auto& [file, right] : {std::pair(files_.search, Right::search), {files_.admin, Right::admin}}) {
    if (file.empty()) continue;
    for (std::string& secret : read_tokens(file)) tokens.push_back({std::move(secret), right});
  }
  const std::scoped_lock lock(mutex_);
  tokens_ = std::move(tokens);
}

std::optional<Right> Tokens::right_of(std::string_view authorization) const {
  constexpr std::string_view kScheme = "bearer ";
  if (!is_spelling_of(kScheme, authorization.substr(0, kScheme.size()))) return std::nullopt;
  const std::string_view given = without_spaces(authorization.substr(kScheme.size()));
  std::optional<Right> right;
  const std::shared_lock lock(mutex_);
  for (const Token& token : tokens_) {
    if (is_same_secret(token.secret, given)) right = token.right;  // admin tokens come last
  }
  return right;
}

}  // namespace astar::daemon
