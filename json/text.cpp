#include "json/text.h"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "json/value.h"

namespace astar {

std::string json_string(std::string_view text) {
  // Most names need no escapes, and there may be millions.
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  return std::ranges::all_of(text, is_plain) ? std::string(1, '"').append(text) + '"' : json_text(text);
}

void append_number(std::string& out, double number) {
  // Most are cells or whole costs, which print several times as fast as integers.
  const bool whole =
      std::abs(number) < 1e15 && number == static_cast<double>(static_cast<std::int64_t>(number));
  std::array<char, 32> text;  // NOLINT(*-member-init)
  const char* end = whole ? fmt::format_to(text.data(), FMT_COMPILE("{}"), static_cast<std::int64_t>(number))
                          : fmt::format_to(text.data(), FMT_COMPILE("{}"), number);
  out.append(text.data(), end - text.data());
}

std::string exact_number(double number) {
  std::string text;
  append_number(text, number);
  return text;
}

std::string json_number(double number) { return std::isfinite(number) ? exact_number(number) : "null"; }

void append_json_number(std::string& out, double number) {
  if (std::isfinite(number)) return append_number(out, number);
  out += "null";
}

}  // namespace astar
