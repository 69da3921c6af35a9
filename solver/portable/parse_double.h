#pragma once

#include <optional>
#include <string_view>

namespace astar {

// The whole text as std::from_chars reads it, whatever the locale. Empty if that fails or is out of range.
std::optional<double> parse_double(std::string_view text);

}  // namespace astar
