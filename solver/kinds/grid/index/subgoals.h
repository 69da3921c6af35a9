#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdlib>
#include <vector>

#include "solver/index/network.h"
#include "solver/kinds/grid/grid.h"
#include "solver/kinds/grid/index/bends.h"
#include "solver/thread_team.h"

namespace astar::indexing {

// A subgoal graph (Uras, Koenig and Hernández, 2013). Subgoals are the cells where a cheapest path may have
// to bend: those at the corners of walls, and those where the cost changes. Between any two cells, some
// cheapest path is a chain of legs from subgoal to subgoal. A leg is a run along a spine, which is diagonal
// (or vertical with four moves), and then a straight run. It crosses only plain cells: open ones that are not
// subgoals for its heading (see bends.h).
class Subgoals {
 public:
  Subgoals(const Grid& grid, Moves moves, ThreadTeam& team);

  // In order of number.
  std::span<const NodeId> cells() const { return cells_; }
  // Whether an open cell is a subgoal for all headings, whose links are then all the legs that it needs.
  bool is_linked_all_round(NodeId cell) const { return !plain_[0].has(cell) && !plain_[1].has(cell); }
  // The number of a subgoal, or kNone for any other cell of the grid or its border.
  Vertex number_at(int x, int y) const {
    const Word& word = words_[word_of(x, y)];
    const unsigned bit = static_cast<unsigned>(x + 1) % 32;
    const Vertex number = word.before + std::popcount(word.bits & ((1U << bit) - 1));
    return number | (((word.bits >> bit) & 1U) - 1);
  }

  // Appends the subgoals that a cell needs legs to, some of them twice. Returns the effort, in steps of about
  // 10 ns.
  std::size_t scan(NodeId from, std::vector<Vertex>& found) const;
  // Whether a path that bends at a subgoal can need the leg from there.
  bool is_tangent(NodeId subgoal, NodeId to) const;
  // Whether a leg joins two plain cells.
  bool has_leg(NodeId from, NodeId to) const;
  // Where a leg leaves its spine.
  NodeId bend(NodeId from, NodeId to) const {
    if (moves_ == Moves::four) return cell_at(x_of(from), y_of(to));
    const int dx = x_of(to) - x_of(from);
    const int dy = y_of(to) - y_of(from);
    const int steps = std::min(std::abs(dx), std::abs(dy));
    return from + cell_at(dx < 0 ? -steps : steps, dy < 0 ? -steps : steps);
  }
  double leg_cost(NodeId from, NodeId to) const {
    return is_uniform() ? length(from, to) : length(from, to) * 0.5 * (cost_of(from) + cost_of(to));
  }
  // No path costs less.
  double least_cost(NodeId from, NodeId to) const { return length(from, to) * lowest_cost_; }
  double lowest_cost() const { return lowest_cost_; }
  bool is_uniform() const { return costs_.empty(); }

  std::size_t bytes() const;

 private:
  struct Plain {
    BitRows rows;
    BitRows columns;

    bool has(NodeId cell) const { return rows.test(x_of(cell), y_of(cell)); }
  };

  struct Word {
    std::uint32_t bits = 0;
    Vertex before = 0;
  };

  std::size_t word_of(int x, int y) const {
    return (static_cast<std::size_t>(y + 1) * row_words_) + (static_cast<unsigned>(x + 1) / 32);
  }
  double length(NodeId from, NodeId to) const {
    const int dx = std::abs(x_of(to) - x_of(from));
    const int dy = std::abs(y_of(to) - y_of(from));
    return moves_ == Moves::four ? dx + dy : std::abs(dx - dy) + (std::min(dx, dy) * std::numbers::sqrt2);
  }
  double cost_of(NodeId cell) const { return costs_[(y_of(cell) * width_) + x_of(cell)]; }
  template <int dx, int dy>
  std::size_t scan_quadrant(NodeId from, std::vector<Vertex>& found) const;
  template <int dx, int dy>
  std::size_t sweep(NodeId from, const Plain& plain, int wide, int high, std::vector<Vertex>& found) const;
  bool clears_sides(int x, int y, int dx, int dy) const;

  Moves moves_;
  double lowest_cost_;
  std::size_t width_;
  std::size_t row_words_;
  BitRows open_;
  std::array<Plain, 2> plain_;  // by half
  std::vector<Word> words_;
  std::vector<NodeId> cells_;
  std::vector<double> costs_;  // empty when all cost 1
};

}  // namespace astar::indexing
