#include "readers/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>

#include "solver/fail.h"
#include "solver/map/node.h"
#include "solver/portable/parse_double.h"

namespace astar::formats {
namespace {

constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }

[[noreturn]] void reject_word(std::string_view what, std::string_view word, std::string_view kind) {
  if (word.empty()) reject("the line ends before {}", what);
  reject("{} is {}, which is not {}", what, excerpt(word), kind);
}

}  // namespace

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view from_first_mark(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), to_lower);
  return result;
}

bool is_among(std::string_view word, std::string_view words) {
  for (Words list(words); !list.rest().empty();) {
    if (list.next() == word) return true;
  }
  return false;
}

void append_hexadecimal(std::string_view digits, std::string& bytes) {
  for (; digits.size() >= 2; digits.remove_prefix(2)) {
    unsigned char byte = 0;
    std::from_chars(&digits.front(), &digits.front() + 2, byte, 16);
    bytes += static_cast<char>(byte);
  }
}

std::vector<std::string_view> between_commas(std::string_view list) {
  std::vector<std::string_view> items;
  for (std::size_t at = 0, end = 0; at < list.size(); at = end + 1) {
    end = std::min(list.find(',', at), list.size());
    items.push_back(trim(list.substr(at, end - at)));
  }
  return items;
}

std::vector<std::string> words_of_prose(std::string_view text) {
  std::string plain = lower_case(text);
  for (std::size_t i = 0; i < plain.size(); ++i) {
    const bool in_number = (plain[i] == '-' || plain[i] == '.') && is_digit(plain[i + 1]);
    if (!is_letter(plain[i]) && !is_digit(plain[i]) && !in_number) plain[i] = ' ';
  }
  std::vector<std::string> words;
  for (Words rest(plain); !rest.rest().empty();) words.emplace_back(rest.next());
  return words;
}

bool is_utf8(std::string_view text) {
  // By a character's length in bytes. Below it, the character has a shorter form, which is the only valid
  // one.
  constexpr std::array<std::uint32_t, 5> kLowest = {0, 0, 0x80, 0x800, 0x10000};
  for (std::size_t at = 0; at < text.size();) {
    const auto lead = static_cast<unsigned char>(text[at++]);
    const int length = std::countl_one(lead);
    if (length == 0) continue;
    if (length == 1 || length > 4) return false;
    std::uint32_t code = lead & (0x7FU >> length);
    for (int i = 1; i < length; ++i) {
      if (at == text.size() || !continues_character(text[at])) return false;
      code = (code << 6U) | (text[at++] & 0x3FU);
    }
    const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    if (code < kLowest[length] || code > 0x10FFFF || is_surrogate) return false;
  }
  return true;
}

std::string escaped(std::string_view text) {
  // U+0080 to U+009F are terminal controls too.
  const auto is_control = [](unsigned char lead, unsigned char next) { return lead == 0xC2 && next < 0xA0; };
  const bool printable = is_utf8(text) && std::ranges::adjacent_find(text, is_control) == text.end();
  std::string result;
  for (const char c : text) {
    const bool plain = is_ascii(c) ? c >= ' ' && c != '\x7F' : printable;
    result += plain ? std::string(1, c) : fmt::format("\\x{:02X}", static_cast<unsigned char>(c));
  }
  return result;
}

std::string excerpt(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.size(), 60);
  while (length < text.size() && length > 57 && continues_character(text[length])) --length;
  return '\'' + escaped(text.substr(0, length)) + (length < text.size() ? "...'" : "'");
}

void check_name(std::string_view name) {
  if (!is_utf8(name))
    reject("{} is not UTF-8; save the file as UTF-8 (in Excel, 'CSV UTF-8')", excerpt(name));
}

std::optional<std::int64_t> to_integer(std::string_view text) {
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

std::optional<double> to_number(std::string_view text) {
  // Most numbers in maps are whole, and those parse several times faster. Only a double has -0.
  if (const auto whole = to_integer(text); whole && !text.starts_with("-0"))
    return static_cast<double>(*whole);
  return to_decimal(text);
}

std::optional<double> to_decimal(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  const auto value = parse_double(text);
  if (!value && text == "∞") return kInfinity;
  return value && !std::isnan(*value) ? value : std::nullopt;
}

std::optional<double> to_cost(std::string_view text) {
  const auto cost = to_number(trim(text));
  if (!cost || *cost < 0 || (*cost > kMaxCost && *cost != kInfinity)) return std::nullopt;
  return std::abs(*cost);  // not -0
}

bool is_missing(std::string_view field) {
  return field.empty() ||
         (field.size() <= 4 && is_among(lower_case(field), "nan -nan na n/a #n/a <na> none null"));
}

std::int64_t Words::integer(std::string_view what) {
  const std::string_view word = next();
  if (const auto value = to_integer(word)) return *value;
  if (word.size() > 18 && std::ranges::all_of(word, is_digit)) {
    fail(Fault::over_limit, "{} is {}, which is past the limit", what, excerpt(word));
  }
  reject_word(what, word, "a whole number");
}

double Words::number(std::string_view what) {
  const std::string_view word = next();
  if (const auto value = to_number(word)) return *value;
  reject_word(what, word, "a number");
}

void Words::expect(std::string_view keyword) {
  const std::string_view word = next();
  if (lower_case(word) != keyword) reject("expected '{}' and found {}", keyword, excerpt(word));
}

void Words::finish() {
  if (!rest().empty()) reject("the line should end before {}", excerpt(rest()));
}

}  // namespace astar::formats
