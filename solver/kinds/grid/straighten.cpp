#include "solver/kinds/grid/straighten.h"

#include <bit>
#include <utility>

namespace astar {
namespace {

// Effort is counted in looks: at a staircase, at a straight line, or at one diagonal step. A
// staircase that has been begun is finished. More looks would add over a tenth to a query of an index.
constexpr int kMostLooks = 4;

// A part of a path whose runs take turns between two directions. Its cells go by their places in the path.
struct Staircase {
  Staircase(const std::vector<NodeId>& runs, std::size_t from)
      : first(from), last(from + 1), one(direction_between(runs[first], runs[last])) {
    while (last + 1 < runs.size() && (other = direction_between(runs[last], runs[last + 1])) == one) ++last;
    first_turn = last_turn = last;
    for (int heading = one; last + 1 < runs.size(); ++last) {
      const int next = direction_between(runs[last], runs[last + 1]);
      if (((next - one) * (next - other)) != 0) break;
      const bool is_turn = std::exchange(heading, next) != next;
      last_turn += (last - last_turn) * std::size_t{is_turn};
      turns += int{is_turn};
    }
  }

  std::size_t first;
  std::size_t last;
  int one;
  int other = kDirections;
  std::size_t first_turn;
  std::size_t last_turn;
  int turns = 0;
};

class Straightener {
 public:
  Straightener(const Grid& grid, Moves moves, std::vector<NodeId>& runs)
      : grid_(grid), moves_(moves), runs_(runs) {}

  void run() {
    for (std::size_t from = 0; from + 3 < runs_.size() && looks_-- > 0;) {
      const Staircase stairs(runs_, from);
      const std::size_t rest = runs_.size() - stairs.last;
      // An end of a staircase often lies in an aisle, which it must first leave.
      if (stairs.turns >= 2 && !join(stairs, stairs.first, stairs.last) && stairs.turns >= 3 &&
          !join(stairs, stairs.first, stairs.last_turn) && !join(stairs, stairs.first_turn, stairs.last))
        join(stairs, stairs.first_turn, stairs.last_turn);
      from = runs_.size() - rest;
    }
  }

 private:
  // Replaces the path between two of a staircase's cells with one run in each direction, if walls allow.
  bool join(const Staircase& stairs, std::size_t first, std::size_t last) {
    const auto [one, other] = std::pair(stairs.one, stairs.other);
    if (one == kDirections || other == kDirections || one == opposite(other) || last < first + 2)
      return false;
    const NodeId from = runs_[first];
    const auto cross = [](int dx, int dy, int direction) {
      return (dx * kStepY[direction]) - (dy * kStepX[direction]);
    };
    const int dx = x_of(runs_[last]) - x_of(from);
    const int dy = y_of(runs_[last]) - y_of(from);
    const int area = cross(kStepX[one], kStepY[one], other);
    const Run a{one, cross(dx, dy, other) / area};
    const Run b{other, cross(dx, dy, one) / -area};
    if (is_clear(from, a) && is_clear(a.end(from), b)) {
      runs_[first + 1] = a.end(from);
    } else if (is_clear(from, b) && is_clear(b.end(from), a)) {
      runs_[first + 1] = b.end(from);
    } else {
      return false;
    }
    runs_.erase(runs_.begin() + static_cast<std::ptrdiff_t>(first + 2),
                runs_.begin() + static_cast<std::ptrdiff_t>(last));
    return true;
  }

  struct Run {
    NodeId end(NodeId from) const { return from + (steps * step_offset(direction)); }

    int direction;
    int steps;
  };

  // From an open cell. It says no to a diagonal that is longer than the looks that are left.
  bool is_clear(NodeId from, Run run) {
    auto [direction, steps] = run;
    if (is_diagonal(direction)) {
      if (steps > looks_) return false;
      for (; steps > 0; --steps, --looks_, from += step_offset(direction)) {
        if (((legal_moves(grid_.open_neighbours(from), moves_) >> direction) & 1U) == 0) return false;
      }
      return true;
    }
    --looks_;
    const bool is_vertical = kStepY[direction] != 0;
    const BitRows& lines = is_vertical ? grid_.columns() : grid_.rows();
    const NodeId turned = std::rotl(from, 16 * int{is_vertical});
    const int least = x_of(turned) - (steps * (1 - (direction % 2)));
    return least >= 0 && BitRows::next_clear(lines.row(y_of(turned)), least, least + steps) > least + steps;
  }

  const Grid& grid_;
  Moves moves_;
  std::vector<NodeId>& runs_;
  int looks_ = kMostLooks;
};

}  // namespace

void straighten_runs(const Grid& grid, Moves moves, std::vector<NodeId>& runs) {
  Straightener(grid, moves, runs).run();
}

}  // namespace astar
