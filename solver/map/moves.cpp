#include "solver/map/moves.h"

#include <array>

#include "solver/names.h"

namespace astar {
namespace {

constexpr std::array<std::string_view, kMoveRules> kNames = {
    "4", "8",  "8-one-side", "8-any", "hex-odd-rows", "hex-even-rows", "hex-odd-columns", "hex-even-columns",
    "6", "26", "any-angle"};

}  // namespace

std::string_view name_of(Moves moves) { return kNames[static_cast<int>(moves)]; }

Moves parse_moves(std::string_view name) { return static_cast<Moves>(find_name("moves", kNames, name)); }

}  // namespace astar
