#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <numbers>
#include <span>
#include <vector>

#include "solver/kinds/grid/jumps/goal_lines.h"
#include "solver/kinds/grid/jumps/jump_rows.h"
#include "solver/kinds/grid/jumps/sparse_labels.h"
#include "solver/kinds/grid/jumps/sweep.h"
#include "solver/map/path.h"
#include "solver/portable/compiler.h"
#include "solver/search/pacer.h"
#include "solver/search/successors.h"

namespace astar {

// Jump point search (Harabor and Grastien, 2011 and 2014) on a uniform grid, with moves `4` or `8`.
//
// Among equally cheap paths it follows only those that sweep first and then run straight. A sweep is diagonal
// with eight moves and vertical with four, and sends out straight runs at every step. Only the cells where
// such a run rounds a corner are queued.
//
// Sweeps and runs are also cut off and queued after a while, as in bounded jump point search (Sturtevant and
// Rabin, 2016). Otherwise a short query on open ground would scan the whole map.
template <Moves moves>
class JumpSpace {
 public:
  using Label = SparseLabels::Label;

  // The goals are read at each `begin`.
  JumpSpace(LabelMemory& memory, const Grid& grid, const JumpRows& jumps, const std::vector<NodeId>& goals)
      : labels_(memory),
        stride_(grid.stride()),
        neighbours_(grid.neighbour_table()),
        jumps_(jumps),
        goal_cells_(goals) {}

  void begin(NodeId start, Relink relink) {
    labels_.begin(relink);
    labels_.relax(slot(start), 0, start);
    goals_.assign(goal_cells_);
    const NodeId goal = goal_cells_.empty() ? start : goal_cells_.front();
    first_reach_ = std::max(std::abs(x_of(start) - x_of(goal)), std::abs(y_of(start) - y_of(goal)));
  }

  ASTAR_ALWAYS_INLINE bool expand(NodeId cell, SuccessorBuffer::Writer& successors) {
    Label& label = labels_[slot(cell)];
    const unsigned open = neighbours_[slot(cell)];
    if (!labels_.labeller().close(label)) return false;
    const double g = label.g;
    const Origin origin{cell, g, static_cast<int>(g) + first_reach_};
    successors.make_room(kDirections * (2 * Sweep::kMostCells + 4));
    const Onward onward = onward_from(cell, label.parent.cell, open);
    // A diagonal sweep makes the runs from its first cell too.
    if (!kDiagonal || onward.sweeps == 0) {
      for (unsigned runs = onward.runs; runs != 0; runs &= runs - 1)
        run_and_open(origin, cell, g, std::countr_zero(runs), successors);
    }
    for (unsigned sweeps = onward.sweeps; sweeps != 0; sweeps &= sweeps - 1)
      sweep(origin, std::countr_zero(sweeps), successors);
    return true;
  }

  bool is_open(NodeId cell) const { return labels_.labeller().is_open(labels_[slot(cell)]); }
  double cost_to(NodeId cell) const { return labels_.labeller().cost(labels_[slot(cell)]); }
  NodeId parent(NodeId cell) const { return labels_[slot(cell)].parent.cell; }

  void route(NodeId cell, Path& route) const {
    route.nodes.assign(1, cell);
    for (NodeId from = parent(cell); from != cell; cell = from, from = parent(cell)) {
      const NodeId turn = end_of_sweep(from, cell);
      if (turn != from && turn != cell) route.nodes.push_back(turn);
      route.nodes.push_back(from);
    }
    std::ranges::reverse(route.nodes);
  }

  // A path has few jumps, so batches may be full almost from the start. With four moves, though, so many tie
  // with the goal that the search must first have the chance to walk straight there.
  static Pace pace() {
    if (kDiagonal) return {.bucket_width = 3, .widest_bucket = 3, .step_cost = 32};
    return {.bucket_width = 1, .widest_bucket = 1, .step_cost = 2};
  }
  bool repeats_work(std::uint64_t expanded) const { return labels_.labeller().repeats_work(expanded); }

 private:
  static constexpr bool kDiagonal = moves == Moves::eight;
  using Sweep = astar::Sweep<kDiagonal>;
  static constexpr double kSweepStep = kDiagonal ? std::numbers::sqrt2 : 1;
  static constexpr int kLeft = 0, kRight = 1, kUp = 2, kDown = 3;

  // Sets of directions.
  struct Onward {
    unsigned runs;
    unsigned sweeps;
  };

  // The cell that is being expanded.
  struct Origin {
    NodeId cell;
    double g;
    int reach;  // how far to look: about the length of a path through it
  };

  // What a sweep in one direction needs.
  struct Course {
    std::array<int, 2> ways;
    std::array<NodeId, 2> way_steps;
    NodeId step;
    int right;
    int down;
  };

  static constexpr int first_way(int sweep) { return kDiagonal ? sweep & 1 : kLeft; }
  static constexpr int second_way(int sweep) { return kDiagonal ? kUp + ((sweep >> 1) & 1) : kRight; }

  static constexpr auto kCourses = [] {
    std::array<Course, kDirections> courses{};
    for (int d = 0; d < kDirections; ++d) {
      const int first = first_way(d);
      const int second = second_way(d);
      courses[d] = {
          {first, second}, {step_offset(first), step_offset(second)}, step_offset(d), kStepX[d], kStepY[d]};
    }
    return courses;
  }();

  static NodeId end_of_sweep(NodeId from, NodeId to) {
    if (!kDiagonal) return cell_at(x_of(from), y_of(to));
    const int dx = x_of(to) - x_of(from);
    const int dy = y_of(to) - y_of(from);
    const int steps = std::min(std::abs(dx), std::abs(dy));
    return from + cell_at(dx < 0 ? -steps : steps, dy < 0 ? -steps : steps);
  }

  std::ptrdiff_t slot(NodeId cell) const { return Grid::slot(cell, stride_); }

  static Onward onward_from(NodeId cell, NodeId parent, unsigned open) {
    if (parent == cell) [[unlikely]]
      return {kDiagonal ? 0U : 0x03U, kDiagonal ? 0xF0U : 0x0CU & open};
    const int dx = x_of(cell) - x_of(parent);
    const int dy = y_of(cell) - y_of(parent);
    if (kDiagonal ? std::abs(dx) == std::abs(dy) : dx == 0) [[unlikely]] {  // a sweep that was cut off
      return {0, 1U << (kDiagonal ? 4 + int{dx > 0} + (2 * int{dy > 0}) : kUp + int{dy > 0})};
    }
    const int vertical = int{kDiagonal && std::abs(dy) > std::abs(dx)};
    const int heading = (2 * vertical) + int{(dx ^ ((dx ^ dy) & -vertical)) > 0};
    return {1U << heading, kTurns[heading][open]};
  }

  // The sweeps round the corners that a run has just passed, by its heading and the cell's open neighbours.
  static constexpr auto kTurns = [] {
    std::array<std::array<DirectionSet, 256>, 4> turns{};
    for (int heading = 0; heading < 4; ++heading) {
      const bool horizontal = heading < kUp;
      for (int behind = 4; behind < kDirections; ++behind) {
        if ((kStepX[heading] * kStepX[behind]) + (kStepY[heading] * kStepY[behind]) > 0) continue;
        const int side = horizontal ? kUp + int{kStepY[behind] > 0} : int{kStepX[behind] > 0};
        const int sweep = kDiagonal ? behind ^ (horizontal ? 1 : 2) : side;
        for (unsigned open = 0; open < 256; ++open)
          turns[heading][open] |= ((open >> side) & ~(open >> behind) & 1U) << sweep;
      }
    }
    return turns;
  }();

  ASTAR_ALWAYS_INLINE void sweep(Origin origin, int direction, SuccessorBuffer::Writer& successors) {
    const Course& course = kCourses[direction];
    // With four moves the runs from the first cell would go back, or have been made.
    const NodeId from = kDiagonal ? origin.cell : origin.cell + course.step;
    const double g = kDiagonal ? origin.g : origin.g + 1;
    const int x = x_of(from);
    const int y = y_of(from);
    const auto lane = [&](int way, int line, int along, std::ptrdiff_t across) {
      const JumpRows::Lane lane = jumps_.lane(way, line, along);
      return typename Sweep::Lane{lane.first_window(), across, lane.stride,
                                  static_cast<unsigned>(lane.place % JumpRows::kGroup)};
    };
    const Sweep sweep{
        {lane(first_way(direction), y, x, course.down),
         kDiagonal ? lane(second_way(direction), x, y, course.right) : lane(kRight, y, x, course.down)},
        origin.reach};
    const auto [finds, cells, cut_off] = sweep.scan(std::min(origin.reach + 1, Sweep::kMostCells));
    if (cut_off) [[unlikely]] {
      const int last = cells - int{!kDiagonal};  // so that taking it up again misses no run
      open(origin, from + (last * course.step), g + (last * kSweepStep), successors);
    }

    for (std::uint64_t rest = finds; rest != 0; rest &= rest - 1) {
      const unsigned run = std::countr_zero(rest);
      const int steps = static_cast<int>(run / 2);
      const int length = sweep.length(steps, run % 2);
      open(origin, from + (steps * course.step) + (length * course.way_steps[run % 2]),
           g + (steps * kSweepStep) + length, successors);
    }

    // Goals are no corners, so they are looked for apart, from where the sweep is level with them.
    GoalLines::Range level = goals_.rows().seen_from(y, course.down);
    if (kDiagonal) {
      const GoalLines::Range columns = goals_.columns().seen_from(x, course.right);
      level = {std::min(level.least, columns.least), std::min(level.most, columns.most)};
    }
    const int last = std::min(level.most, cells - 1);
    for (int steps = std::max(level.least, 0); steps <= last; ++steps) [[unlikely]] {
      for (const int way : course.ways) {
        const NodeId cell = from + (steps * course.step);
        if (goals_.may_be_in_line(cell, way))
          run_and_open(origin, cell, g + (steps * kSweepStep), way, successors);
      }
    }
  }

  // To a goal, a corner or a wall, or until it is cut off.
  JumpRows::Stop run(Origin origin, NodeId cell, int direction) const {
    const NodeId from = std::rotl(cell, 8 * (direction & 2));  // swaps x and y for up and down
    const JumpRows::Stop stop = jumps_.lane(direction, y_of(from), x_of(from)).run(origin.reach);
    if (!goals_.may_be_in_line(cell, direction)) [[likely]]
      return stop;
    const int ahead = goals_.ahead(cell, direction);
    return ahead < stop.length ? JumpRows::Stop{ahead, true} : stop;
  }

  ASTAR_ALWAYS_INLINE void run_and_open(Origin origin, NodeId cell, double g, int direction,
                                        SuccessorBuffer::Writer& successors) {
    const JumpRows::Stop stop = run(origin, cell, direction);
    if (stop.is_open)
      open(origin, cell + (stop.length * step_offset(direction)), g + stop.length, successors);
  }

  ASTAR_ALWAYS_INLINE void open(Origin origin, NodeId cell, double g, SuccessorBuffer::Writer& successors) {
    successors.offer(cell, g, labels_.relax(slot(cell), g, origin.cell));
  }

  SparseLabels labels_;
  std::ptrdiff_t stride_;
  const DirectionSet* neighbours_;
  const JumpRows& jumps_;
  const std::vector<NodeId>& goal_cells_;
  GoalLines goals_;
  int first_reach_ = 0;  // from the start to the first goal
};

}  // namespace astar
