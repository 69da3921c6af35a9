#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <utility>
#include <vector>

#include "solver/kinds/grid/jumps/goal_lines.h"
#include "solver/kinds/grid/jumps/jump_graph.h"
#include "solver/kinds/grid/jumps/jumper.h"
#include "solver/kinds/grid/jumps/sparse_labels.h"
#include "solver/map/path.h"
#include "solver/portable/compiler.h"
#include "solver/search/pacer.h"
#include "solver/search/successors.h"

namespace astar {

// The space of jump point search. A corner's jumps come from the grid's graph, if it has one. Those of any
// other cell are scanned for. Goals are no corners, so they are looked for apart.
template <Moves moves>
class JumpSpace {
 public:
  using Label = SparseLabels::Label;

  static std::size_t label_count(const Grid& grid, const JumpGraph* graph) {
    return SparseLabels::label_count(grid, graph != nullptr ? graph->corner_limit() : 0);
  }

  // The graph may be null. The goals are read at each `begin`. The links' tails are looked for as goals are,
  // so that a LinkedSpace can go on from them.
  JumpSpace(LabelMemory& memory, const Grid& grid, const JumpRows& rows, const JumpGraph* graph,
            const std::vector<NodeId>& goals, std::span<const Arc> links)
      : labels_(memory, graph != nullptr ? graph->corner_limit() : 0),
        stride_(grid.stride()),
        neighbours_(grid.neighbour_table()),
        jumper_(rows),
        graph_(graph),
        goal_cells_(goals),
        links_(links) {}

  void begin(NodeId start, Relink relink) {
    labels_.begin(relink);
    start_at(start, 0);
    goals_.assign(goal_cells_, links_);
    const NodeId goal = goal_cells_.empty() ? start : goal_cells_.front();
    first_reach_ = std::max(std::abs(x_of(start) - x_of(goal)), std::abs(y_of(start) - y_of(goal)));
  }

  // Opens a cell as one that has no parent, and so goes on in every direction, if g is an improvement.
  bool start_at(NodeId cell, double g) { return labels_.relax(key_of(cell), g, cell, Jumper::kAnyHeading); }

  ASTAR_ALWAYS_INLINE bool expand(NodeId cell, SuccessorBuffer::Writer& successors) {
    const SparseLabels::Key key = key_of(cell);
    Label& label = labels_[key];
    if (!labels_.labeller().close(label)) return false;
    const Origin origin{
        cell, label.g,
        key.corner != 0 ? Jump::heading_in(label.parent.tag) : Jumper::heading(label.parent.cell, cell)};
    successors.make_room(kMostSuccessors);
    if (key.corner == 0 || !graph_->has_fans(key.corner, origin.heading)) [[unlikely]] {
      scan(origin, successors);
      return true;
    }
    Fan fan = graph_->fan(key.corner, origin.heading, Fan::pruned, draft_);
    const bool is_near_goal = goals_.may_be_in(fan.outline->box);
    if (is_near_goal) fan = graph_->fan(key.corner, origin.heading, Fan::plain, draft_);
    follow(origin, fan, successors);
    if (is_near_goal && goals_.may_be_in(fan.outline->box)) seek_goals(origin, fan, successors);
    return true;
  }

  bool is_open(NodeId cell) const { return labels_.labeller().is_open(labels_[key_of(cell)]); }
  double cost_to(NodeId cell) const { return labels_.labeller().cost(labels_[key_of(cell)]); }
  NodeId parent(NodeId cell) const { return labels_[key_of(cell)].parent.cell; }

  void route(NodeId cell, Path& route) const {
    std::vector<NodeId>& nodes = route.nodes;
    nodes.assign(1, cell);
    for (SparseLabels::Key key = key_of(cell);;) {
      const SparseLabels::Link link = labels_[key].parent;
      if (link.cell == cell) break;
      const unsigned way = key.corner != 0 ? Jump::way_in(link.tag) : 0;
      key = key_of(link.cell);
      // The corners that a jump passes can only be found forwards.
      const std::size_t first = nodes.size();
      NodeId from = link.cell;
      if (way != 0) {
        Jump jump = graph_->fan(key.corner, link.tag >> kArrivalBits, Fan::plain, draft_).first[way - 1];
        for (; jump.cell != cell; jump = *graph_->fan(jump.corner, jump.arrival, Fan::plain, draft_).first)
          add_runs(std::exchange(from, jump.cell), jump.cell, nodes);
      }
      add_runs(from, cell, nodes);
      std::reverse(nodes.begin() + static_cast<std::ptrdiff_t>(first), nodes.end());
      cell = link.cell;
    }
    std::ranges::reverse(nodes);
  }

  // A path has few jumps, so batches may be full almost from the start. With four moves, though, so many tie
  // with the goal that the search must first have the chance to walk straight there.
  static Pace pace() {
    if (Jumper::kDiagonal) return {.bucket_width = 3, .widest_bucket = 3, .step_cost = 32};
    return {.bucket_width = 1, .widest_bucket = 1, .step_cost = 2};
  }
  bool repeats_work(std::uint64_t expanded) const { return labels_.labeller().repeats_work(expanded); }

 private:
  using Jumper = astar::Jumper<moves>;

  // Of one cell, goals apart.
  static constexpr std::size_t kMostSuccessors = Fan::kMostJumps + 1;
  // A corner's tag is the `arrival` of the jump to it, and above that the heading that the jump set out from.
  static constexpr unsigned kArrivalBits = Jump::kHeadingBits + Jump::kWayBits;

  // The cell that is being expanded.
  struct Origin {
    NodeId cell;
    double g;
    int heading;
  };

  std::ptrdiff_t slot(NodeId cell) const { return Grid::slot(cell, stride_); }
  SparseLabels::Key key_of(NodeId cell) const {
    return {graph_ != nullptr ? graph_->corner_at(slot(cell)) : 0, static_cast<std::uint32_t>(slot(cell))};
  }
  Onward onward_from(Origin origin) const {
    return Jumper::onward(origin.heading, neighbours_[slot(origin.cell)]);
  }

  // Appends where each of a plain jump's runs begins.
  static void add_runs(NodeId from, NodeId to, std::vector<NodeId>& nodes) {
    nodes.push_back(from);
    if (const NodeId bend = Jumper::bend(from, to); bend != from && bend != to) nodes.push_back(bend);
  }

  ASTAR_ALWAYS_INLINE void follow(Origin origin, Fan fan, SuccessorBuffer::Writer& successors) {
    for (const Jump jump : fan.jumps()) {
      const double g = origin.g + jump.cost;
      const SparseLabels::Key key{jump.corner, static_cast<std::uint32_t>(slot(jump.cell))};
      graph_->prefetch_fans(jump.corner, jump.arrival);
      successors.offer(jump.cell, g,
                       labels_.relax(key, g, origin.cell, jump.arrival | (origin.heading << kArrivalBits)));
    }
  }

  ASTAR_ALWAYS_INLINE void seek_goals(Origin origin, Fan plain, SuccessorBuffer::Writer& successors) {
    const Onward onward = onward_from(origin);
    if (onward.runs != 0) seek_goal(origin, origin.cell, 0, origin.heading, successors);
    for (unsigned sweeps = onward.sweeps, number = 0; sweeps != 0; sweeps &= sweeps - 1, ++number)
      seek_goals(origin, std::countr_zero(sweeps), plain.outline->swept[number], successors);
  }

  ASTAR_ALWAYS_INLINE void scan(Origin origin, SuccessorBuffer::Writer& successors) {
    // It looks about as far as a path through the cell is long.
    const int reach = static_cast<int>(std::min<double>(origin.g, kMaxGridSide)) + first_reach_;
    const Onward onward = onward_from(origin);
    for (unsigned runs = onward.runs; runs != 0; runs &= runs - 1) {
      const int direction = std::countr_zero(runs);
      const JumpRows::Stop stop = jumper_.run(origin.cell, direction, reach);
      if (stop.is_open)
        open(origin, origin.cell + (stop.length * step_offset(direction)), stop.length, successors);
      seek_goal(origin, origin.cell, 0, direction, successors);
    }
    unsigned made = 0;
    for (unsigned sweeps = onward.sweeps; sweeps != 0; sweeps &= sweeps - 1) {
      const int direction = std::countr_zero(sweeps);
      if (!Jumper::can_sweep(direction, neighbours_[slot(origin.cell)])) continue;
      const NodeId step = step_offset(direction);
      const auto swept = jumper_.sweep(
          origin.cell + (Jumper::kFirstStep * step), direction, reach, made,
          [&](NodeId cell, double cost) { open(origin, cell, Jumper::kFirstStep + cost, successors); });
      // It is taken up again from a cell such that no run is missed.
      if (swept.end != SweepEnd::wall)
        open(origin, origin.cell + (swept.cells * step), swept.cells * Jumper::kSweepStep, successors);
      seek_goals(origin, direction, swept.cells, successors);
      made |= Jumper::runs_of(direction);
    }
  }

  ASTAR_ALWAYS_INLINE void open(Origin origin, NodeId cell, double cost,
                                SuccessorBuffer::Writer& successors) {
    const double g = origin.g + cost;
    successors.offer(cell, g,
                     labels_.relax(key_of(cell), g, origin.cell, Jumper::heading(origin.cell, cell)));
  }

  // Along a sweep, from the cells where it is level with any.
  ASTAR_ALWAYS_INLINE void seek_goals(Origin origin, int direction, int cells,
                                      SuccessorBuffer::Writer& successors) {
    GoalLines::Range level = goals_.rows().seen_from(y_of(origin.cell), kStepY[direction]);
    if (Jumper::kDiagonal) {
      const GoalLines::Range columns = goals_.columns().seen_from(x_of(origin.cell), kStepX[direction]);
      level = {std::min(level.least, columns.least), std::min(level.most, columns.most)};
    }
    const int last = std::min(level.most, Jumper::kFirstStep + cells - 1);
    for (int steps = std::max(level.least, Jumper::kFirstStep); steps <= last; ++steps) [[unlikely]] {
      for (const int way : Jumper::ways(direction))
        seek_goal(origin, origin.cell + (steps * step_offset(direction)), steps * Jumper::kSweepStep, way,
                  successors);
    }
  }

  // At a cell that lies `cost` beyond the origin, and along a run from there.
  ASTAR_ALWAYS_INLINE void seek_goal(Origin origin, NodeId cell, double cost, int direction,
                                     SuccessorBuffer::Writer& successors) {
    if (!goals_.may_be_in_line(cell, direction)) [[likely]]
      return;
    for (const bool beyond : {false, true}) {
      const int ahead = goals_.ahead(cell, direction, beyond);
      if (ahead == GoalLines::kNone || ahead >= jumper_.run(cell, direction, ahead).length) return;
      successors.make_room(kMostSuccessors + 1);
      open(origin, cell + (ahead * step_offset(direction)), cost + ahead, successors);
      if (ahead > 0) return;
    }
  }

  SparseLabels labels_;
  std::ptrdiff_t stride_;
  const DirectionSet* neighbours_;
  Jumper jumper_;
  const JumpGraph* graph_;
  mutable Fan::Draft draft_;
  const std::vector<NodeId>& goal_cells_;
  std::span<const Arc> links_;
  GoalLines goals_;
  int first_reach_ = 0;  // from the start to the first goal
};

}  // namespace astar
