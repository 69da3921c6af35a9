#include "solver/fail.h"

#include <array>
#include <charconv>
#include <cmath>

namespace astar {
namespace {

// A precision of 0 stands for none.
std::string text_of(std::string_view text, int precision) {
  const auto begins_one_too_many = [&, count = 0](unsigned char byte) mutable {
    return precision != 0 && (byte & 0xC0U) != 0x80U && ++count > precision;
  };
  return {text.begin(), std::find_if(text.begin(), text.end(), begins_one_too_many)};
}

std::string text_of(std::integral auto number, int /*precision*/) { return std::to_string(number); }

std::string text_of(double number, int precision) {
  std::array<char, 64> digits{};
  char* const last = &digits.back();
  const bool is_plain = number == 0 || (std::abs(number) >= 1e-4 && std::abs(number) < 1e16);
  const auto form = is_plain ? std::chars_format::fixed : std::chars_format::scientific;
  return {digits.data(),
          precision != 0
              ? std::to_chars(digits.data(), last, number, std::chars_format::general, precision).ptr
              : std::to_chars(digits.data(), last, number, form).ptr};
}

}  // namespace

std::string fill_in(std::string_view format, std::initializer_list<MessageArgument> arguments) {
  std::string message;
  for (const MessageArgument& argument : arguments) {
    const std::size_t open = format.find('{');
    const std::size_t close = format.find('}', open);
    int precision = 0;
    if (format[open + 1] == ':') std::from_chars(&format[open + 3], &format[close], precision);
    message += format.substr(0, open);
    message += std::visit([&](auto value) { return text_of(value, precision); }, argument.value);
    format.remove_prefix(close + 1);
  }
  return message += format;
}

void throw_error(Fault fault, std::string_view format, std::initializer_list<MessageArgument> arguments) {
  throw Error(fault, fill_in(format, arguments));
}

}  // namespace astar
