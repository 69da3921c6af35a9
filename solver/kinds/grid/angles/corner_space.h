#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/kinds/grid/angles/angle_view.h"
#include "solver/kinds/grid/angles/exits.h"
#include "solver/search/labels.h"
#include "solver/search/pacer.h"
#include "solver/search/successors.h"

namespace astar::angles {

// The visibility graph, with a query's ends joined to it. A shortest path is taut, so from a corner it tries
// only the lines that bend round that corner's wall (Oh and Leong, 2017).
class CornerSpace {
 public:
  using Label = astar::Label<NodeId>;

  CornerSpace(LabelMemory& memory, const AngleView& view)
      : memory_(memory), labels_(memory.as<Label>()), view_(view), stride_(view.grid().stride()) {
    memory.expect_dense_use();
  }

  void begin(NodeId start, Relink relink);
  // For each goal, after `begin`.
  void join(NodeId goal);
  // Of its scans, in expansions of A*.
  std::uint64_t effort() const { return scanner_.effort(); }

  bool expand(NodeId node, SuccessorBuffer::Writer& successors) {
    if (!labeller_.close(label_of(node))) return false;
    if (AngleView::is_end(node)) [[unlikely]] {
      leave_start(successors);
      return true;
    }
    const Label& label = corner_label(node);
    const double g = label.g;
    const Spot heading = Spot::at(node) - view_.spot_of(label.parent);
    for (unsigned walls = view_.ground().walls_at(node); walls != 0; walls &= walls - 1) {
      const auto wall = static_cast<Quadrant>(std::countr_zero(walls));
      if (keeps_taut_) [[likely]] {
        const Flank flank = Flank::towards(wall, heading);
        if (flank.holds(heading)) follow_fan(node, g, flank, heading, successors);
      } else {
        // Any line is taut after a heading straight away from the face.
        follow_fan(node, g, Flank::of(wall, true), {0, 1}, successors);
        follow_fan(node, g, Flank::of(wall, false), {1, 0}, successors);
      }
    }
    if (const Exits::Exit& exit = exits_.at(node); exit.goal != kNoNode) {
      successors.make_room(1);
      successors.offer(exit.goal, g + exit.way.cost,
                       labeller_.relax(label_of(exit.goal), g + exit.way.cost, node));
    }
    return true;
  }

  bool is_open(NodeId node) const { return labeller_.is_open(label_of(node)); }
  double cost_to(NodeId node) const { return labeller_.cost(label_of(node)); }
  NodeId parent(NodeId node) const { return label_of(node).parent; }
  // The best so far to an end that was not joined.
  double cost_to_other(NodeId end);
  void route(NodeId node, Path& route) const;

  // Few lines tie, so steps are overstated, which lets batches grow at once.
  static Pace pace() {
    return {.bucket_width = 2, .widest_bucket = 16, .exact_expansions = 16, .step_cost = 1000};
  }
  bool repeats_work(std::uint64_t expanded) const { return labeller_.repeats_work(expanded); }

 private:
  Label& corner_label(NodeId corner) const { return labels_[Grid::slot(corner, stride_)]; }
  Label& label_of(NodeId node) const {
    return AngleView::is_end(node) ? end_labels_[node - AngleView::kFirstEnd] : corner_label(node);
  }

  // Goes through a fan from the wall outwards, for as long as the path stays taut.
  void follow_fan(NodeId corner, double g, Flank flank, Spot heading, SuccessorBuffer::Writer& successors) {
    const std::span<const NodeId> heads = fan(corner, flank.quadrant).heads;
    successors.make_room(heads.size());
    const std::size_t step = flank.along_x ? 1 : SIZE_MAX;
    for (std::size_t i = flank.along_x ? 0 : heads.size() - 1; i < heads.size(); i += step) {
      const NodeId head = heads[i];
      const int dx = x_of(head) - x_of(corner);
      const int dy = y_of(head) - y_of(corner);
      if (!flank.is_taut(heading, dx, dy)) break;
      const double cost = g + length_of(dx, dy);
      successors.offer(head, cost, labeller_.relax(corner_label(head), cost, corner));
    }
  }
  const Fan& fan(NodeId corner, Quadrant quadrant) {
    if (!view_.avoided().empty()) [[unlikely]]
      return fan_with_avoided(corner, quadrant);
    return view_.graph().fan(corner, quadrant, scanner_, spare_);
  }
  ASTAR_NOINLINE const Fan& fan_with_avoided(NodeId corner, Quadrant quadrant);
  ASTAR_NOINLINE void leave_start(SuccessorBuffer::Writer& successors);
  double direct_cost(NodeId end) const;

  LabelMemory& memory_;
  Label* labels_;
  const AngleView& view_;
  std::ptrdiff_t stride_;
  Labeller<NodeId> labeller_;
  std::uint32_t epoch_ = 0;
  mutable std::vector<Label> end_labels_;
  // A search that is not exact may come to a corner only from a side that leads nowhere.
  bool keeps_taut_ = true;
  NodeId start_ = kNoNode;
  NodeId goal_in_sight_ = kNoNode;  // the nearest that the start sees
  double cost_in_sight_ = kInfinity;
  Exits exits_;
  NodeId other_end_ = kNoNode;  // that `cost_to_other` was last asked about
  double other_direct_cost_ = kInfinity;
  std::span<const Approach> other_approaches_;

  Scanner scanner_;
  Approaches approaches_;
  Fan spare_;
};

}  // namespace astar::angles
