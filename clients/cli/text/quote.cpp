#include "clients/cli/text/quote.h"

#include <cmath>

#include "clients/cli/text/terminal.h"
#include "json/text.h"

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
