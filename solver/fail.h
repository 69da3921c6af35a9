#pragma once

#include <fmt/core.h>

#include "solver/error.h"

namespace astar {

// Out of line, so that a check costs its caller one branch and little code.
[[noreturn]] void throw_error(Fault fault, fmt::string_view format, fmt::format_args arguments);

template <class... Arguments>
[[noreturn]] void fail(Fault fault, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  throw_error(fault, format, fmt::make_format_args(arguments...));
}

template <class... Arguments>
[[noreturn]] void reject(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  throw_error(Fault::invalid_input, format, fmt::make_format_args(arguments...));
}

}  // namespace astar
