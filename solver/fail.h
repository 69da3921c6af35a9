#pragma once

// The solver needs no library beyond the standard one, and GCC 12 has no std::format, so it fills in its own
// messages. `{}` stands for the next argument, and `{:.N}` for at most N characters or digits of it.

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <variant>

#include "solver/error.h"

namespace astar {

struct MessageArgument {
  MessageArgument(const std::convertible_to<std::string_view> auto& text) : value(std::string_view(text)) {}
  MessageArgument(const char& letter) : value(std::string_view(&letter, 1)) {}
  MessageArgument(std::signed_integral auto number) : value(std::int64_t{number}) {}
  MessageArgument(std::unsigned_integral auto number) : value(std::uint64_t{number}) {}
  MessageArgument(double number) : value(number) {}

  std::variant<std::string_view, std::int64_t, std::uint64_t, double> value;
};

// It does not compile unless the text has a place for each argument.
template <int arguments>
struct MessageFormat {
  consteval MessageFormat(const char* literal) : text(literal) {
    if (std::count(text.begin(), text.end(), '{') != arguments)
      throw std::logic_error("wrong number of arguments");
  }
  std::string_view text;
};

std::string fill_in(std::string_view format, std::initializer_list<MessageArgument> arguments);
// Out of line, so that a check costs its caller one branch and little code.
[[noreturn]] void throw_error(Fault fault, std::string_view format,
                              std::initializer_list<MessageArgument> arguments);

template <class... Arguments>
[[noreturn]] void fail(Fault fault, MessageFormat<sizeof...(Arguments)> format,
                       const Arguments&... arguments) {
  throw_error(fault, format.text, {arguments...});
}

template <class... Arguments>
[[noreturn]] void reject(MessageFormat<sizeof...(Arguments)> format, const Arguments&... arguments) {
  throw_error(Fault::invalid_input, format.text, {arguments...});
}

}  // namespace astar
