#include "solver/kinds/hex/hex_moves.h"

#include "solver/kinds/hex/hex_layout.h"

namespace astar {
namespace {

HexMoves make_hex_moves(HexLayout layout, int line, bool is_canonical) {
  const auto bit = [&](int side) { return 1U << layout.direction(line, side % HexLayout::kSides); };
  const unsigned six = bit(0) | bit(1) | bit(2) | bit(3) | bit(4) | bit(5);
  HexMoves moves{};
  for (unsigned open = 0; open < 256; ++open) moves.kept[kDirections][open] = open & six;
  for (int side = 0; side < HexLayout::kSides; ++side) {
    const int arrival = layout.direction(line - HexLayout::lines_crossed(side), side);
    moves.onward[arrival] = layout.direction(line, side);
    const unsigned left = bit(side + 1);
    const unsigned right = bit(side + 5);
    const unsigned behind_left = bit(side + 2);
    const unsigned behind_right = bit(side + 4);
    const unsigned ahead = bit(side) | left | right;
    for (unsigned open = 0; open < 256; ++open) {
      unsigned kept = is_canonical ? ahead : six;
      // A run across an odd side turns only where a wall kept its parent from turning first.
      if (is_canonical && side % 2 == 1)
        kept &= ~(((open & behind_left) != 0 ? left : 0) | ((open & behind_right) != 0 ? right : 0));
      moves.kept[arrival][open] = open & kept;
    }
  }
  return moves;
}

template <bool kIsCanonical>
const HexMoveTable& hex_move_table(Moves layout) {
  constexpr int kFirst = static_cast<int>(Moves::hex_odd_rows);
  static const auto tables = [] {
    std::array<HexMoveTable, 4> made{};
    for (int rule = kFirst; HexMoveTable& table : made) {
      const HexLayout each(static_cast<Moves>(rule++));
      table = {make_hex_moves(each, 0, kIsCanonical), make_hex_moves(each, 1, kIsCanonical)};
    }
    return made;
  }();
  return tables[static_cast<int>(layout) - kFirst];
}

}  // namespace

const HexMoveTable& all_hex_moves(Moves layout) { return hex_move_table<false>(layout); }
const HexMoveTable& canonical_hex_moves(Moves layout) { return hex_move_table<true>(layout); }

}  // namespace astar
