#include "solver/kinds/grid/grid_path.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <numbers>

#include "solver/kinds/grid/passages/turns.h"

namespace astar {
namespace {

struct Run {
  Run(NodeId from, NodeId to) {
    const int dx = x_of(to) - x_of(from);
    const int dy = y_of(to) - y_of(from);
    steps = std::max(std::abs(dx), std::abs(dy));
    diagonal_steps = std::min(std::abs(dx), std::abs(dy));
    step = cell_at(std::clamp(dx, -1, 1), std::clamp(dy, -1, 1));
  }

  int steps;
  int diagonal_steps;
  NodeId step;
};

struct Steps {
  explicit Steps(std::span<const NodeId> runs) {
    for (std::size_t i = 1; i < runs.size(); ++i) {
      const Run run(runs[i - 1], runs[i]);
      all += run.steps;
      diagonal += run.diagonal_steps;
    }
  }
  double cost() const { return (all - diagonal) + (diagonal * std::numbers::sqrt2); }

  int all = 0;
  int diagonal = 0;
};

// Calls holds(cell, direction) for each step, until one is false.
template <class Predicate>
bool every_step(std::span<const NodeId> runs, Predicate holds) {
  for (std::size_t i = 1; i < runs.size(); ++i) {
    if (runs[i - 1] == kByLink || runs[i] == kByLink) continue;
    const NodeId step = Run(runs[i - 1], runs[i]).step;
    int direction = 0;
    while (step != 0 && step_offset(direction) != step) ++direction;
    for (NodeId cell = runs[i - 1]; cell != runs[i]; cell += step) {
      if (!holds(cell, direction)) return false;
    }
  }
  return true;
}

}  // namespace

double list_cells(std::span<const NodeId> runs, std::vector<NodeId>& cells) {
  const Steps steps(runs);
  cells.resize(steps.all + 1);
  NodeId* out = cells.data();
  for (std::size_t i = 1; i < runs.size(); ++i) {
    const Run run(runs[i - 1], runs[i]);
    const NodeId first = runs[i - 1];
    for (int j = 0; j < run.steps; ++j) out[j] = first + (j * run.step);
    out += run.steps;
  }
  *out = runs.back();
  return steps.cost();
}

double list_turns(std::span<const NodeId> runs, std::vector<NodeId>& turns) {
  turns.resize(runs.size());
  turns[0] = runs[0];
  std::size_t last = 0;
  NodeId heading = 0;
  for (std::size_t i = 1; i < runs.size(); ++i) {
    const NodeId step = Run(runs[i - 1], runs[i]).step;
    if (step == 0) continue;
    last += static_cast<std::size_t>(step != heading);
    turns[last] = runs[i];
    heading = step;
  }
  turns.resize(last + 1);
  return Steps(turns).cost();
}

double weighted_cost(const Grid& grid, std::span<const NodeId> runs) {
  double total = 0;
  every_step(runs, [&](NodeId cell, int direction) {
    total += grid.step_cost(cell, direction);
    return true;
  });
  return total;
}

double right_angles_along(std::span<const NodeId> runs) {
  double total = 0;
  int heading = -1;
  every_step(runs, [&](NodeId /*cell*/, int direction) {
    total += heading < 0 ? 0 : right_angles(heading, direction);
    heading = direction;
    return true;
  });
  return total;
}

bool follows_arrows(const Arrows& arrows, std::span<const NodeId> runs) {
  return arrows.empty() || every_step(runs, [&](NodeId cell, int direction) {
           return ((arrows.barred(cell) >> direction) & 1U) == 0;
         });
}

bool keeps_clear(const Grid& grid, Moves moves, const Avoided& avoided, std::span<const NodeId> runs) {
  return every_step(runs, [&](NodeId cell, int direction) {
    const DirectionSet closed = avoided.avoided_neighbours(cell);
    return closed == 0 || ((legal_moves(grid.open_neighbours(cell) & ~closed, moves) >> direction) & 1U) != 0;
  });
}

bool meets_no_weighted_cell(const Grid& grid, std::span<const NodeId> runs) {
  return every_step(runs, [&](NodeId cell, int direction) {
    return grid.cost(cell) == 1 && grid.cost(cell + step_offset(direction)) == 1;
  });
}

}  // namespace astar
