#include "solver/kinds/grid/index/bends.h"

#include <cstddef>

namespace astar::indexing {
namespace {

// An open cell at (0, 0) and its neighbours.
class Neighbourhood {
 public:
  struct Cell {
    int x;
    int y;
  };

  Neighbourhood(DirectionSet open, Moves moves) : open_(open), moves_(moves) {}

  // A bend is forced if the path through the middle can be neither shortened nor made with its moves swapped.
  HalfSet forced_bends() const {
    HalfSet halves = 0;
    for (int in = 0; in < kDirections; ++in) {
      for (int out = 0; out < in; ++out) {
        const Cell from = neighbour(in);
        const Cell to = neighbour(out);
        const double through = length(from, {}, to);
        if (through == kInfinity || out == opposite(in)) continue;
        const bool swappable = moves_ == Moves::four || is_diagonal(in) != is_diagonal(out);
        bool avoidable = swappable && length(from, {from.x + to.x, from.y + to.y}, to) <= through;
        for (int via = 0; via < kDirections; ++via) avoidable |= length(from, neighbour(via), to) < through;
        if (!avoidable) halves |= 1U << half_of(to.x - from.x, to.y - from.y, moves_);
      }
    }
    return halves;
  }

 private:
  static Cell neighbour(int direction) { return {kStepX[direction], kStepY[direction]}; }

  bool is_open(int x, int y) const {
    for (int direction = 0; direction < kDirections; ++direction) {
      if (kStepX[direction] == x && kStepY[direction] == y) return ((open_ >> direction) & 1U) != 0;
    }
    return x == 0 && y == 0;
  }

  double length(Cell from, Cell to) const {
    if (!is_open(from.x, from.y)) return kInfinity;
    if (from.x == to.x && from.y == to.y) return 0;
    unsigned around = 0;
    int move = -1;
    for (int direction = 0; direction < kDirections; ++direction) {
      const Cell next = {from.x + kStepX[direction], from.y + kStepY[direction]};
      around |= static_cast<unsigned>(is_open(next.x, next.y)) << direction;
      if (next.x == to.x && next.y == to.y) move = direction;
    }
    const bool legal =
        move >= 0 && ((legal_moves(static_cast<DirectionSet>(around), moves_) >> move) & 1U) != 0;
    return legal ? step_length(move) : kInfinity;
  }

  double length(Cell from, Cell via, Cell to) const { return length(from, via) + length(via, to); }

  DirectionSet open_;
  Moves moves_;
};

}  // namespace

const std::array<HalfSet, 256>& forced_bends(Moves moves) {
  static const auto tables = [] {
    std::array<std::array<HalfSet, 256>, 4> made{};
    for (std::size_t rule = 0; rule < made.size(); ++rule) {
      for (unsigned open = 0; open < 256; ++open) {
        made[rule][open] =
            Neighbourhood(static_cast<DirectionSet>(open), static_cast<Moves>(rule)).forced_bends();
      }
    }
    return made;
  }();
  return tables[static_cast<std::size_t>(moves)];
}

}  // namespace astar::indexing
