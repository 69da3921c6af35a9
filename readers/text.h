#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace astar::formats {

constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }
// Whether a byte of UTF-8 is not the first of its character.
constexpr bool continues_character(char c) { return (c & 0xC0) == 0x80; }

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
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
