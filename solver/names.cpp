#include "solver/names.h"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "solver/fail.h"

namespace astar {

bool is_spelling_of(std::string_view name, std::string_view given) {
  return name == given || std::ranges::equal(name, given, [](char lower, unsigned char any) {
           return lower == std::tolower(any);
         });
}

std::size_t find_name(std::string_view what, std::span<const std::string_view> names, std::string_view name) {
  const auto found =
      std::ranges::find_if(names, [&](std::string_view known) { return is_spelling_of(known, name); });
  if (found != names.end()) return found - names.begin();
  std::string choices;
  for (const std::string_view known : names) choices.append(choices.empty() ? "" : ", ").append(known);
  reject("unknown {} '{:.80}'; choose from {}", what, name, choices);
}

std::string quote_name(std::string_view name) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string word = "\"";
  for (const char c : name) {
    if (const auto byte = static_cast<unsigned char>(c); byte <= ' ' || c == '%' || c == '"' || c == '\x7F') {
      word += {'%', kDigits[byte / 16], kDigits[byte % 16]};
    } else {
      word += c;
    }
  }
  return word += '"';
}

std::string unquote_name(std::string_view word) {
  if (word.size() < 2 || word.front() != '"' || word.back() != '"') {
    reject("expected a name in quotes and found '{:.80}'", word);
  }
  std::string name;
  for (std::size_t i = 1; i + 1 < word.size(); ++i) {
    auto byte = static_cast<unsigned char>(word[i]);
    if (byte == '%') {
      if (i + 3 >= word.size() || std::from_chars(&word[i + 1], &word[i + 3], byte, 16).ptr != &word[i + 3]) {
        reject("'%' needs two hexadecimal digits after it in '{:.80}'", word);
      }
      i += 2;
    }
    name += static_cast<char>(byte);
  }
  return name;
}

}  // namespace astar
