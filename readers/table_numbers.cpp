#include "readers/table_numbers.h"

#include <algorithm>
#include <cstdint>

#include "readers/text.h"
#include "solver/fail.h"

namespace astar::formats {

std::optional<double> TableNumbers::try_read(std::string_view text) {
  // Most fields are short whole numbers, which the search for a mark can read on its way.
  constexpr std::size_t kExactDigits = 15;
  auto mark = text.begin();
  std::uint64_t whole = 0;
  for (; mark != text.end() && is_digit(*mark); ++mark) whole = (10 * whole) + (*mark - '0');
  if (mark == text.end() && !text.empty() && text.size() <= kExactDigits) return static_cast<double>(whole);
  mark = std::find_if(mark, text.end(), [](char c) { return c == '.' || c == ','; });
  if (mark == text.end()) return to_number(text);
  const std::size_t position = mark - text.begin();
  std::optional<double> value;
  if (*mark == '.') {
    value = to_decimal(text);
  } else {
    value = to_decimal(std::string(text).replace(position, 1, "."));
  }
  if (value) note(*mark == '.' ? point_ : comma_, text, position);
  return value;
}

void TableNumbers::note(Mark& mark, std::string_view text, std::size_t position) const {
  if (mark.is_decimal && !mark.doubtful.empty()) return;
  std::string_view whole = text.substr(0, position);
  if (whole.starts_with('-') || whole.starts_with('+')) whole.remove_prefix(1);
  const std::string_view fraction = text.substr(position + 1);
  const bool could_be_thousands = !whole.empty() && whole.size() <= 3 && whole[0] != '0' &&
                                  fraction.size() == 3 && std::ranges::all_of(fraction, is_digit);
  if (!could_be_thousands) {
    mark.is_decimal = true;
  } else if (mark.doubtful.empty()) {
    mark.doubtful = text;
    mark.doubtful_line = input_.line();
  }
}

double TableNumbers::read(std::string_view text, std::string_view what) {
  if (const auto value = try_read(text)) return *value;
  if (text.empty()) reject("{} is empty; it needs a number", what);
  const bool grouped =
      is_digit(text.front()) && is_digit(text.back()) && std::ranges::none_of(text, is_letter);
  reject("{} is {}, which is not a number{}", what, excerpt(text),
         grouped ? "; write it without thousands separators" : "");
}

void TableNumbers::finish() const {
  const auto check = [&](const Mark& mark, const Mark& other, bool is_usual) {
    if (mark.doubtful.empty() || mark.is_decimal || (is_usual && !other.is_decimal)) return;
    input_.blame(mark.doubtful_line);
    reject(
        "'{}' could be a decimal or be in thousands; write {}0 for a decimal, and thousands without a "
        "separator",
        mark.doubtful, mark.doubtful);
  };
  // Spreadsheets turn to semicolons where the comma is the decimal mark.
  check(point_, comma_, separator_ != ';');
  check(comma_, point_, separator_ == ';');
}

}  // namespace astar::formats
