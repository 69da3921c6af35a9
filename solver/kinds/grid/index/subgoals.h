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

  // Takes in the grid as it now is, in an area that covers the cells that changed and their neighbours.
  void refresh(const Grid& grid, const Rectangle& changed);

  // In order of number. A cell keeps its number when an edit makes it a subgoal no more.
  std::span<const NodeId> cells() const { return cells_; }
  // These two also take the cells just outside the grid.
  bool is_open(int x, int y) const { return open_.test(x, y); }
  // kNone for a cell that has never been a subgoal.
  Vertex number_at(int x, int y) const {
    const Word& word = words_[word_of(x, y)];
    const std::uint32_t bit = 1U << (static_cast<unsigned>(x + 1) % 32);
    return (word.bits & bit) != 0 ? numbers_[word.first + std::popcount(word.bits & (bit - 1))] : kNone;
  }
  bool is_subgoal(NodeId cell) const {
    return is_open(x_of(cell), y_of(cell)) && !(plain_[0].has(cell) && plain_[1].has(cell));
  }

  // Appends the subgoals that a cell needs legs to, some of them twice. Returns the effort, in steps of about
  // 10 ns.
  std::size_t scan(NodeId from, std::vector<Vertex>& found) const;
  // Replaces `found` with those of them that a path can need if it bends at the cell.
  void scan_for_legs(NodeId subgoal, std::vector<Vertex>& found) const;
  // Whether a leg joins two plain cells.
  bool has_leg(NodeId from, NodeId to) const;
  // Where a leg leaves its spine or, if it is travelled backwards, joins it.
  NodeId bend(NodeId from, NodeId to, bool backwards = false) const {
    const int dx = x_of(to) - x_of(from);
    const int dy = y_of(to) - y_of(from);
    const int steps = std::min(std::abs(dx), std::abs(dy));
    const NodeId spine = moves_ == Moves::four
                             ? cell_at(0, dy)
                             : cell_at(std::clamp(dx, -steps, steps), std::clamp(dy, -steps, steps));
    return backwards ? to - spine : from + spine;
  }
  double leg_cost(NodeId from, NodeId to) const {
    return is_uniform() ? length(from, to) : length(from, to) * 0.5 * (cost_of(from) + cost_of(to));
  }
  // No path costs less.
  double least_cost(NodeId from, NodeId to) const { return length(from, to) * lowest_cost_; }
  double lowest_cost() const { return lowest_cost_; }
  bool is_uniform() const { return is_uniform_; }

  std::size_t bytes() const;

 private:
  struct Plain {
    BitRows rows;
    BitRows columns;

    bool has(NodeId cell) const { return rows.test(x_of(cell), y_of(cell)); }
  };

  struct Word {
    std::uint32_t bits = 0;
    std::uint32_t first = 0;  // in `numbers_`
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
  void give_number(int x, int y);
  bool is_tangent(NodeId subgoal, NodeId to) const;
  bool clears_sides(int x, int y, int dx, int dy) const;

  Moves moves_;
  double lowest_cost_ = 1;
  bool is_uniform_ = true;
  std::size_t width_;
  std::size_t row_words_;
  BitRows open_;
  std::array<Plain, 2> plain_;  // by half
  std::vector<Word> words_;
  std::vector<Vertex> numbers_;
  std::vector<NodeId> cells_;
  std::vector<double> costs_;  // empty until some cell costs other than 1
};

}  // namespace astar::indexing
