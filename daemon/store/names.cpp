#include "daemon/store/names.h"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "solver/fail.h"

namespace astar::daemon {
namespace {

constexpr std::size_t kMaxNameLength = 128;

bool is_word_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

bool is_valid_name(std::string_view name) {
  return !name.empty() && name.size() <= kMaxNameLength && is_word_character(name.front()) &&
         std::ranges::all_of(name, [](char c) { return is_word_character(c) || c == '-' || c == '.'; });
}

}  // namespace

void check_map_name(std::string_view name) {
  if (!is_valid_name(name)) {
    reject(
        "'{:.140}' cannot name a map: use 1 to {} ASCII letters, digits, '_', '-' and '.', and begin with "
        "neither '-' nor '.'",
        name, kMaxNameLength);
  }
}

bool is_possible_name(std::string_view name) {
  return is_valid_name(name.substr(name.starts_with(kUnnamedPrefix) ? kUnnamedPrefix.size() : 0));
}

std::string make_up_name() {
  std::random_device random;
  std::string name(kUnnamedPrefix);
  for (int word = 0; word < 4; ++word) name += fmt::format("{:08x}", random());
  return name;
}

void check_key(std::string_view key) {
  constexpr std::size_t kMaxKeyBytes = 128;
  if (key.size() > kMaxKeyBytes)
    reject("'key' has {} bytes, and may have up to {}", key.size(), kMaxKeyBytes);
}

void fail_not_found(std::string_view name) {
  if (name.starts_with(kUnnamedPrefix)) {
    fail(Fault::not_found, "the uploaded map has expired or been released; upload it again");
  }
  fail(Fault::not_found, "there is no map called '{:.140}'", name);
}

}  // namespace astar::daemon
