#include "solver/kinds/grid/steps/useful_moves.h"

namespace astar {
namespace {

constexpr bool is_useful(int arrival, int move, unsigned open, Moves moves) {
  const int along = (kStepX[arrival] * kStepX[move]) + (kStepY[arrival] * kStepY[move]);
  if (along != 0 || moves == Moves::four) return along >= 0;
  // A right angle pays only when it rounds a wall.
  const int x = kStepX[move] - kStepX[arrival];
  const int y = kStepY[move] - kStepY[arrival];
  if (is_diagonal(arrival)) return ((open >> direction_of(x / 2, y / 2)) & 1U) == 0;
  return moves == Moves::eight && ((open >> direction_of(x, y)) & 1U) == 0;
}

// Sweep first and then run straight, as jump point search does. The other rules have no such order here.
constexpr bool is_canonical(int arrival, int move, unsigned open, Moves moves) {
  if (!is_useful(arrival, move, open, moves)) return false;
  const bool is_run =
      moves == Moves::four ? kStepY[arrival] == 0 : moves == Moves::eight && !is_diagonal(arrival);
  if (!is_run || move == arrival) return true;
  // A run turns only where a wall on that side has just ended.
  const int x = kStepX[arrival] != 0 ? -kStepX[arrival] : kStepX[move];
  const int y = kStepY[arrival] != 0 ? -kStepY[arrival] : kStepY[move];
  return ((open >> direction_of(x, y)) & 1U) == 0;
}

constexpr std::array<MoveTable, 4> make_tables(bool (*keep)(int arrival, int move, unsigned open,
                                                            Moves moves)) {
  std::array<MoveTable, 4> tables{};
  for (int rule = 0; rule < 4; ++rule) {
    const auto moves = static_cast<Moves>(rule);
    for (unsigned open = 0; open < 256; ++open) {
      const unsigned legal = legal_moves(open, moves);
      for (int arrival = 0; arrival <= kDirections; ++arrival) {
        unsigned kept = legal;
        for (int move = 0; keep != nullptr && arrival != kNoDirection && (legal >> move) != 0; ++move) {
          if (((legal >> move) & 1U) != 0 && !keep(arrival, move, open, moves)) kept &= ~(1U << move);
        }
        tables[rule][arrival][open] = kept;
      }
    }
  }
  return tables;
}

}  // namespace

const MoveTable& all_moves(Moves moves) {
  static const std::array<MoveTable, 4> tables = make_tables(nullptr);
  return tables[static_cast<int>(moves)];
}

const MoveTable& useful_moves(Moves moves) {
  static const std::array<MoveTable, 4> tables = make_tables(is_useful);
  return tables[static_cast<int>(moves)];
}

const MoveTable& canonical_moves(Moves moves) {
  static const std::array<MoveTable, 4> tables = make_tables(is_canonical);
  return tables[static_cast<int>(moves)];
}

}  // namespace astar
