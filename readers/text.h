#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace astar::formats {

// Stands for a field that has no value.
inline constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();

constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }
// Whether a byte of UTF-8 is not the first of its character.
constexpr bool continues_character(char c) { return (c & 0xC0) == 0x80; }

std::string_view trim(std::string_view text);
// Without the byte-order mark and the white space that it may start with.
std::string_view from_first_mark(std::string_view text);
std::string lower_case(std::string_view text);
// Whether `word` is one of `words`, which stand between spaces.
bool is_among(std::string_view word, std::string_view words);
// Appends the byte that each pair of digits spells.
void append_hexadecimal(std::string_view digits, std::string& bytes);
// The items of a list, trimmed.
std::vector<std::string_view> between_commas(std::string_view list);
// The words and numbers of a sentence, in lower case and without punctuation.
std::vector<std::string> words_of_prose(std::string_view text);
// With control characters, and bytes that are not UTF-8, spelled in hexadecimal.
std::string escaped(std::string_view text);
// The user's text in quotes, cut short and escaped, so that a message can hold it safely.
std::string excerpt(std::string_view text);
bool is_utf8(std::string_view text);
// Throws unless the name is UTF-8.
void check_name(std::string_view name);

// Nothing unless all of the text is a number. "inf" is one, and "nan" is not.
std::optional<double> to_number(std::string_view text);
// The same, but quicker for text that is known to have a point.
std::optional<double> to_decimal(std::string_view text);
std::optional<std::int64_t> to_integer(std::string_view text);
// Nothing unless the text is a cost that a cell may have, or "inf".
std::optional<double> to_cost(std::string_view text);
// Whether a field says that it has no value: it is empty, or NumPy's "nan", or R's "NA".
bool is_missing(std::string_view field);

// The words of a line, between spaces and tabs. Errors call a missing or bad word `what`.
class Words {
 public:
  explicit Words(std::string_view line) : rest_(line) {}

  // Empty at the end of the line.
  std::string_view next() {
    std::size_t start = 0;
    while (start < rest_.size() && is_blank(rest_[start])) ++start;
    std::size_t end = start;
    while (end < rest_.size() && !is_blank(rest_[end])) ++end;
    const std::string_view word(rest_.data() + start, end - start);
    rest_.remove_prefix(end);
    return word;
  }
  std::int64_t integer(std::string_view what);
  double number(std::string_view what);
  // Throws unless the next word is `keyword`, in any letter case.
  void expect(std::string_view keyword);
  // Throws if any word is left.
  void finish();
  std::string_view rest() const { return trim(rest_); }

 private:
  std::string_view rest_;
};

}  // namespace astar::formats
