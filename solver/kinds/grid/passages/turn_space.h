#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "solver/kinds/grid/passages/allowed_steps.h"
#include "solver/kinds/grid/passages/turns.h"
#include "solver/search/labels.h"
#include "solver/search/successors.h"

namespace astar {

// A grid where turning costs. A cell's label has, for each heading, the cost of being there and facing that
// way, with any turn paid. So one comparison tells whether a step gains anything. The queue and the heuristic
// see only cells: a cell is queued whenever one of its costs falls.
//
// Turning right round never pays, so with four moves a heading need only say across or down.
template <bool has_diagonals>
class TurnSpace {
  static constexpr unsigned kMoves = has_diagonals ? kDirections : 4;
  static constexpr unsigned kHeadings = has_diagonals ? kDirections : 2;

#pragma pack(push, 2)
  struct Headings {
    std::uint8_t arrivals[kHeadings];  // NOLINT(*-c-arrays): packed. The last step of each way.
    double costs[kHeadings - 1];       // NOLINT(*-c-arrays): the first heading's is the label's own g
  };
#pragma pack(pop)

 public:
  using Label = astar::Label<Headings>;

  // The goals are read at each `begin`. With `foresees_turns`, successors are offered at their cost plus that
  // of a turn that they cannot do without, so the keys hold that on top of any heuristic.
  TurnSpace(LabelMemory& memory, const GridView& view, const std::vector<NodeId>& goals, bool foresees_turns)
      : memory_(memory), labels_(memory.as<Label>()), steps_(view), goals_(goals) {
    memory.expect_dense_use();
    for (int from = 0; from < kDirections; ++from) {
      for (unsigned to = 0; to < kHeadings; ++to) {
        turns_[from][to] = view.turn_cost() * (has_diagonals ? right_angles(from, static_cast<int>(to))
                                                             : int{heading_of(from) != to});
      }
    }
    least_turn_ = foresees_turns ? view.turn_cost() * (has_diagonals ? 0.5 : 1) : 0;
  }

  void begin(NodeId start, Relink relink) {
    // Costs are passed on before their own turn comes, so none can be final just for that.
    labeller_.begin(memory_.next_epoch(Labeller<Headings>::kEpochs),
                    relink == Relink::never ? relink : Relink::always);
    foreseen_ = {0, goals_.size() == 1 ? least_turn_ : 0};
    goal_ = goals_.empty() ? start : goals_.front();
    start_at(start, 0);
  }

  bool start_at(NodeId cell, double g) {
    Label& label = labels_[steps_.slot(cell)];
    bool is_better = false;
    for (unsigned heading = 0; heading < kHeadings; ++heading)
      is_better |= labeller_.improves(label, g, cost_facing(label, heading));
    return offer(label, is_better, g, kNoDirection);
  }

  void prefetch(NodeId cell) const {
    ASTAR_PREFETCH(labels_ + steps_.slot(cell) + steps_[2].slots);
    ASTAR_PREFETCH(labels_ + steps_.slot(cell) + steps_[3].slots);
  }

  ASTAR_ALWAYS_INLINE bool expand(NodeId cell, SuccessorBuffer::Writer& successors) {
    const std::ptrdiff_t slot = steps_.slot(cell);
    Label* const here = labels_ + slot;
    if (!labeller_.close(*here)) return false;
    const unsigned moves = steps_.from(cell, slot);
    const int dx = x_of(goal_) - x_of(cell);
    const int dy = y_of(goal_) - y_of(cell);
    ASTAR_UNROLL(8)
    for (unsigned direction = 0; direction < kMoves; ++direction) {
      const AllowedSteps::Step& step = steps_[direction];
      Label& next = here[step.slots];
      const double g = cost_facing(*here, heading_of(direction)) + steps_.cost(slot, step);
      const bool is_better =
          ((moves >> direction) &
           unsigned{labeller_.improves(next, g, cost_facing(next, heading_of(direction)))}) != 0;
      if (!is_better) continue;
      const bool must_turn = dx * kStepY[direction] != dy * kStepX[direction];
      successors.offer(cell + step.cells, g + foreseen_[must_turn], offer(next, true, g, direction));
    }
    return true;
  }

  bool is_open(NodeId cell) const { return labeller_.is_open(label_of(cell)); }
  double cost_to(NodeId cell) const {
    return labeller_.is_seen(label_of(cell)) ? cost_facing(label_of(cell), best_heading(cell)) : kInfinity;
  }
  NodeId parent(NodeId cell) const {
    return step_back(cell, label_of(cell).parent.arrivals[best_heading(cell)]);
  }

  unsigned best_heading(NodeId cell) const {
    unsigned best = 0;
    for (unsigned heading = 1; heading < kHeadings; ++heading)
      best = cost_facing(label_of(cell), heading) < cost_facing(label_of(cell), best) ? heading : best;
    return best;
  }

  void route(NodeId cell, Path& route) const { this->route(cell, best_heading(cell), route); }
  void route(NodeId cell, unsigned heading, Path& route) const {
    route.nodes.assign(1, cell);
    for (unsigned arrival = 0; (arrival = label_of(cell).parent.arrivals[heading]) != kNoDirection;
         heading = heading_of(arrival))
      route.nodes.push_back(cell = step_back(cell, arrival));
    std::ranges::reverse(route.nodes);
  }

  Pace pace() const { return steps_.pace(); }
  bool repeats_work(std::uint64_t expanded) const { return labeller_.repeats_work(expanded / kHeadings); }

 private:
  static constexpr unsigned heading_of(unsigned direction) {
    return has_diagonals ? direction : direction / 2;
  }
  static double cost_facing(const Label& label, unsigned heading) {
    return heading == 0 ? label.g : label.parent.costs[heading - 1];
  }
  const Label& label_of(NodeId cell) const { return labels_[steps_.slot(cell)]; }

  // Lowers each of a label's costs to that of arriving by a step and then turning.
  ASTAR_ALWAYS_INLINE bool offer(Label& label, bool is_better, double g, unsigned direction) {
    const bool is_seen = labeller_.is_seen(label);
    double first = 0;
    Headings headings;  // NOLINT(*-member-init)
    ASTAR_UNROLL(8)
    for (unsigned heading = 0; heading < kHeadings; ++heading) {
      const double old = std::max(cost_facing(label, heading), kUnseen[is_seen]);
      const double turned = g + turns_[direction][heading];
      const bool keeps = old <= turned;
      const double cost = keeps ? old : turned;
      headings.arrivals[heading] =
          direction ^ ((direction ^ label.parent.arrivals[heading]) & -unsigned{keeps});
      if (heading == 0) {
        first = cost;
      } else {
        headings.costs[heading - 1] = cost;
      }
    }
    return labeller_.replace(label, is_better, first, headings);
  }

  // What a cost is raised to, by whether its label is of this search.
  static constexpr std::array<double, 2> kUnseen = {kInfinity, 0};

  LabelMemory& memory_;
  Label* labels_;
  Labeller<Headings> labeller_;
  AllowedSteps steps_;
  std::array<std::array<double, kHeadings>, kDirections + 1> turns_{};  // by the last step, then the heading
  const std::vector<NodeId>& goals_;
  double least_turn_ = 0;
  NodeId goal_ = 0;
  std::array<double, 2> foreseen_{};  // by whether the goal is out of line
};

}  // namespace astar
