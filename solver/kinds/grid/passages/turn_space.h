#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "solver/kinds/grid/passages/allowed_steps.h"
#include "solver/kinds/grid/passages/turns.h"
#include "solver/search/labels.h"
#include "solver/search/successors.h"

namespace astar {

// A grid where turning costs. A cell has a label for each heading, but the queue and the heuristic see only
// cells: a cell is queued whenever one of its labels improves, and expanding it passes on all that have.
//
// Turning right round never pays, so with four moves a heading need only say across or down.
template <bool has_diagonals>
class TurnSpace {
 public:
  // The parent is the direction of arrival, with the heading before that step in the upper four bits.
  using Label = astar::Label<std::uint8_t>;
  static constexpr int kHeadings = has_diagonals ? kDirections : 2;

  // The goals are read at each `begin`. With `foresees_turns`, successors are offered at their cost plus that
  // of a turn that they cannot do without, so the keys hold that on top of any heuristic.
  TurnSpace(LabelMemory& memory, const GridView& view, const std::vector<NodeId>& goals, bool foresees_turns)
      : memory_(memory),
        labels_(memory.as<Label>()),
        steps_(view),
        turn_cost_(view.turn_cost()),
        goals_(goals),
        foresees_turns_(foresees_turns) {
    memory.expect_dense_use();
    for (int from = 0; from < kDirections; ++from) {
      for (int to = 0; to < kDirections; ++to) turns_[to][from] = turn_cost_ * right_angles(from, to);
    }
  }

  void begin(NodeId start, Relink relink) {
    // Labels are passed on before their own turn, so none can be final just for having been expanded.
    labeller_.begin(memory_.next_epoch(Labeller<std::uint8_t>::kEpochs),
                    relink == Relink::never ? relink : Relink::always);
    last_turn_ = foresees_turns_ && goals_.size() == 1 ? turn_cost_ * (has_diagonals ? 0.5 : 1) : 0;
    goal_ = goals_.empty() ? start : goals_.front();
    start_at(start, 0);
  }

  bool start_at(NodeId cell, double g) {
    bool is_better = false;
    for (int heading = 0; heading < kHeadings; ++heading)
      is_better |= labeller_.relax(labels_of(cell)[heading], g, kNoDirection);
    return is_better;
  }

  ASTAR_ALWAYS_INLINE bool expand(NodeId cell, SuccessorBuffer::Writer& successors) {
    const std::ptrdiff_t slot = steps_.slot(cell);
    Label* const here = labels_ + (slot * kHeadings);
    if constexpr (has_diagonals) {
      return expand_eight(cell, slot, here, successors);
    } else {
      return expand_four(cell, slot, here, successors);
    }
  }

  bool is_open(NodeId cell) const {
    return std::any_of(labels_of(cell), labels_of(cell) + kHeadings,
                       [this](const Label& label) { return labeller_.is_open(label); });
  }
  double cost_to(NodeId cell) const { return labeller_.cost(best_of(cell)); }
  NodeId parent(NodeId cell) const { return step_back(cell, best_of(cell).parent & kArrival); }

  unsigned best_heading(NodeId cell) const { return &best_of(cell) - labels_of(cell); }

  void route(NodeId cell, Path& route) const { this->route(cell, best_heading(cell), route); }
  void route(NodeId cell, unsigned heading, Path& route) const {
    route.nodes.assign(1, cell);
    for (unsigned parent = labels_of(cell)[heading].parent; parent != kNoDirection;) {
      route.nodes.push_back(cell = step_back(cell, parent & kArrival));
      parent = labels_of(cell)[parent >> 4U].parent;
    }
    std::ranges::reverse(route.nodes);
  }

  Pace pace() const { return steps_.pace(); }
  bool repeats_work(std::uint64_t expanded) const { return labeller_.repeats_work(expanded); }

 private:
  static constexpr unsigned kArrival = 15;

  Label* labels_of(NodeId cell) const { return labels_ + (steps_.slot(cell) * kHeadings); }
  const Label& best_of(NodeId cell) const {
    return *std::ranges::min_element(labels_of(cell), labels_of(cell) + kHeadings, {},
                                     [this](const Label& label) { return labeller_.cost(label); });
  }

  // Closes the label if it is open. Returns its cost if so, and otherwise kInfinity.
  double take(Label& label) const {
    if (!labeller_.is_open(label)) return kInfinity;
    labeller_.close(label);
    return label.g;
  }

  ASTAR_ALWAYS_INLINE bool expand_four(NodeId cell, std::ptrdiff_t slot, Label* here,
                                       SuccessorBuffer::Writer& successors) {
    const std::array costs = {take(here[0]), take(here[1])};
    if (std::min(costs[0], costs[1]) == kInfinity) return false;
    const unsigned moves = steps_.from(cell, slot);
    ASTAR_UNROLL(2)
    for (unsigned axis = 0; axis < 2; ++axis) {
      const unsigned source = axis ^ unsigned{costs[axis ^ 1U] + turn_cost_ < costs[axis]};
      const double g = std::min(costs[axis], costs[axis ^ 1U] + turn_cost_);
      // A label that has been passed on already did at least as well.
      if (g > labeller_.cost(here[axis])) continue;
      const NodeId across = axis == 0 ? cell_at(0, 0xFFFF) : cell_at(0xFFFF, 0);
      const double foreseen = ((cell ^ goal_) & across) != 0 ? last_turn_ : 0;
      const unsigned back = 1U << ((here[source].parent & kArrival) ^ 1U);
      for (unsigned rest = moves & (3U << (2 * axis)) & ~back; rest != 0; rest &= rest - 1) {
        const unsigned direction = std::countr_zero(rest);
        const AllowedSteps::Step& step = steps_[direction];
        Label* const next = here + (step.slots * kHeadings);
        const double offer = g + steps_.cost(slot, step);
        const bool is_useful = offer < labeller_.cost(next[axis ^ 1U]) + turn_cost_;
        successors.offer(cell + step.cells, offer + foreseen,
                         is_useful && labeller_.relax(next[axis], offer, direction | (source << 4U)));
      }
    }
    return true;
  }

  bool expand_eight(NodeId cell, std::ptrdiff_t slot, Label* here, SuccessorBuffer::Writer& successors) {
    std::array<double, kHeadings> costs{};
    std::array<double, kHeadings> fresh{};
    for (int heading = 0; heading < kHeadings; ++heading) {
      costs[heading] = labeller_.cost(here[heading]);
      fresh[heading] = take(here[heading]);
    }
    if (std::ranges::min(fresh) == kInfinity) return false;
    for (unsigned moves = steps_.from(cell, slot); moves != 0; moves &= moves - 1) {
      const unsigned direction = std::countr_zero(moves);
      unsigned source = direction;
      double g = costs[direction];
      for (unsigned heading = 0; heading < kHeadings; ++heading) {
        const double turned = costs[heading] + turns_[direction][heading];
        source = turned < g ? heading : source;
        g = std::min(g, turned);
      }
      if (fresh[source] == kInfinity) continue;
      const AllowedSteps::Step& step = steps_[direction];
      const double offer = g + steps_.cost(slot, step);
      const bool is_in_line =
          (x_of(goal_) - x_of(cell)) * kStepY[direction] == (y_of(goal_) - y_of(cell)) * kStepX[direction];
      successors.offer(
          cell + step.cells, offer + (is_in_line ? 0 : last_turn_),
          labeller_.relax(here[(step.slots * kHeadings) + direction], offer, direction | (source << 4U)));
    }
    return true;
  }

  LabelMemory& memory_;
  Label* labels_;
  Labeller<std::uint8_t> labeller_;
  AllowedSteps steps_;
  double turn_cost_;
  std::array<std::array<double, kDirections>, kDirections> turns_{};  // by the direction after, then before
  const std::vector<NodeId>& goals_;
  bool foresees_turns_;
  NodeId goal_ = 0;
  double last_turn_ = 0;  // what is foreseen where the goal is not in line
};

}  // namespace astar
