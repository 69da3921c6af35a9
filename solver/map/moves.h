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
  // Hexes: these lines are shoved right, or down, by half a cell. A map has the one that it was loaded with.
  hex_odd_rows,
  hex_even_rows,
  hex_odd_columns,
  hex_even_columns,
  // Voxels. A step needs every voxel of the box that it spans.
  six,
  twenty_six,
  any_angle,
};

inline constexpr int kMoveRules = 11;

constexpr bool is_for_hexes(Moves moves) {
  return moves >= Moves::hex_odd_rows && moves <= Moves::hex_even_columns;
}
constexpr bool is_for_voxels(Moves moves) { return moves == Moves::six || moves == Moves::twenty_six; }
constexpr bool is_for_squares(Moves moves) { return !is_for_hexes(moves) && !is_for_voxels(moves); }

// Such as "8-one-side", "hex-odd-rows" or "26".
std::string_view name_of(Moves moves);
Moves parse_moves(std::string_view name);

}  // namespace astar
