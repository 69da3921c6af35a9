#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <climits>
#include <span>
#include <vector>

#include "solver/kinds/grid/cell.h"
#include "solver/kinds/grid/jumps/box.h"

namespace astar {

// The goals of a search on a grid, by row and by column, so that a straight run can ask for the first in its
// way.
class GoalLines {
 public:
  static constexpr int kNone = INT_MAX;

  struct Range {
    int least;
    int most;

    // As steps from a place, going forwards (1) or backwards (-1).
    Range seen_from(int place, int sign) const {
      const int one = (least - place) * sign;
      const int other = (most - place) * sign;
      return {std::min(one, other), std::max(one, other)};
    }
  };

  void assign(std::span<const NodeId> goals, std::span<const Arc> links) {
    std::vector<NodeId>& all = lines_[0].cells;
    all.assign(goals.begin(), goals.end());
    for (const Arc& link : links) all.push_back(link.tail);
    lines_[1].cells = all;
    for (NodeId& cell : lines_[1].cells) cell = turned(cell, 1);
    for (Lines& lines : lines_) {
      lines.maybe_any.reset();
      for (const NodeId cell : lines.cells) lines.maybe_any[y_of(cell) % kFilter] = true;
      if (all.size() > 1) std::ranges::sort(lines.cells);
      lines.range = all.empty() ? Range{} : Range{y_of(lines.cells.front()), y_of(lines.cells.back())};
    }
    box_ = Box::around(cell_at(columns().least, rows().least));
    box_.add(columns().most, rows().most);
  }

  // False is certain.
  bool may_be_in(const Box& box) const {
    if (!box.meets(box_)) return false;
    if (lines_[0].cells.size() > kMostToTestEach) return true;
    int inside = 0;
    for (const NodeId cell : lines_[0].cells) inside |= int{box.meets(Box::around(cell))};
    return inside != 0;
  }

  Range rows() const { return lines_[0].range; }
  Range columns() const { return lines_[1].range; }

  // False is certain.
  bool may_be_in_line(NodeId cell, int direction) const {
    return lines_[direction / 2].maybe_any[y_of(turned(cell, direction / 2)) % kFilter];
  }

  // The steps to the first goal straight ahead of a cell, whatever lies between. One at the cell
  // counts unless it must lie `beyond`.
  int ahead(NodeId cell, int direction, bool beyond) const {
    const std::vector<NodeId>& cells = lines_[direction / 2].cells;
    const NodeId from = turned(cell, direction / 2);
    const bool forwards = direction % 2 == 1;
    const auto next = std::ranges::lower_bound(cells, from + NodeId{forwards == beyond});
    if (next == (forwards ? cells.end() : cells.begin())) return kNone;
    const NodeId goal = forwards ? *next : *(next - 1);
    return y_of(goal) == y_of(from) ? std::abs(x_of(goal) - x_of(from)) : kNone;
  }

 private:
  static constexpr unsigned kFilter = 1024;
  static constexpr std::size_t kMostToTestEach = 128;

  struct Lines {
    std::vector<NodeId> cells;  // turned, and in order
    std::bitset<kFilter> maybe_any;
    Range range{};
  };

  // Swaps x and y if `vertical`, so that a column can be treated as a row.
  static NodeId turned(NodeId cell, unsigned vertical) {
    return std::rotl(cell, 16 * static_cast<int>(vertical));
  }

  std::array<Lines, 2> lines_;
  Box box_{};
};

}  // namespace astar
