#pragma once

#include <cstdint>
#include <string_view>

namespace astar {

// The rule that decides which steps an agent may take, on a map that has several.
enum class Moves : std::uint8_t {
  four,
  eight,           // a diagonal needs both side cells open
  eight_one_side,  // a diagonal needs one side cell open
  eight_any,
};

inline constexpr int kMoveRules = 4;

// "4", "8", "8-one-side" or "8-any".
std::string_view name_of(Moves moves);
Moves parse_moves(std::string_view name);

}  // namespace astar
