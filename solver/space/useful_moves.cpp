#include "solver/space/useful_moves.h"

namespace astar {
namespace {

constexpr int direction_of(int x, int y) {
  int direction = 0;
  while (kStepX[direction] != x || kStepY[direction] != y) ++direction;
  return direction;
}

constexpr bool is_useful(int arrival, int move, unsigned open, Moves moves) {
  const int along = (kStepX[arrival] * kStepX[move]) + (kStepY[arrival] * kStepY[move]);
  if (along != 0 || moves == Moves::four) return along >= 0;
  // A right angle pays only when it rounds a wall.
  const int x = kStepX[move] - kStepX[arrival];
  const int y = kStepY[move] - kStepY[arrival];
  if (is_diagonal(arrival)) return ((open >> direction_of(x / 2, y / 2)) & 1U) == 0;
  return moves == Moves::eight && ((open >> direction_of(x, y)) & 1U) == 0;
}

constexpr std::array<MoveTable, 4> make_tables(bool prune) {
  std::array<MoveTable, 4> tables{};
  for (int rule = 0; rule < 4; ++rule) {
    const auto moves = static_cast<Moves>(rule);
    for (unsigned open = 0; open < 256; ++open) {
      const unsigned legal = legal_moves(open, moves);
      for (int arrival = 0; arrival <= kDirections; ++arrival) {
        unsigned kept = legal;
        for (int move = 0; prune && arrival != kNoDirection && (legal >> move) != 0; ++move) {
          if (((legal >> move) & 1U) != 0 && !is_useful(arrival, move, open, moves)) kept &= ~(1U << move);
        }
        tables[rule][arrival][open] = kept;
      }
    }
  }
  return tables;
}

}  // namespace

const MoveTable& all_moves(Moves moves) {
  static const std::array<MoveTable, 4> tables = make_tables(false);
  return tables[static_cast<int>(moves)];
}

const MoveTable& useful_moves(Moves moves) {
  static const std::array<MoveTable, 4> tables = make_tables(true);
  return tables[static_cast<int>(moves)];
}

}  // namespace astar
