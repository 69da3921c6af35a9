#include "clients/cli/text/quote.h"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "clients/cli/text/json.h"
#include "clients/cli/text/terminal.h"

namespace astar::cli {
namespace {

// A minus sign before digits starts a number or a point, such as "-1.5,2", and no formula.
bool looks_like_formula(std::string_view text) {
  const auto first = text.find_first_not_of(' ');
  if (first == std::string_view::npos) return false;
  if (text[first] == '-') return text.find_first_not_of("0123456789.,- ") != std::string_view::npos;
  return text[first] == '=' || text[first] == '+' || text[first] == '@';
}

}  // namespace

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

std::string csv_field(std::string_view text) {
  std::string field = printable(text);
  if (looks_like_formula(field)) field.insert(0, 1, '\'');
  // Where spreadsheets split at semicolons, an unquoted one would start a new cell.
  if (field.find_first_of(",;\"") == std::string::npos) return field;
  std::string quoted = "\"";
  for (const char letter : field) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

std::string csv_number(double number) { return std::isfinite(number) ? exact_number(number) : ""; }

}  // namespace astar::cli
