#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "solver/kinds/graph/graph.h"
#include "solver/map/path.h"
#include "solver/portable/compiler.h"
#include "solver/search/avoided.h"
#include "solver/search/labels.h"
#include "solver/search/pacer.h"
#include "solver/search/successors.h"

namespace astar {

class GraphSpace {
 public:
  using Label = astar::Label<ArcId>;

  GraphSpace(LabelMemory& memory, const Graph& graph, const Avoided& avoided)
      : memory_(memory),
        labels_(memory.as<Label>()),
        graph_(graph),
        begins_(graph.arc_table().begins()),
        ends_(graph.arc_table().ends()),
        arcs_(graph.arc_table().slots()),
        avoided_(avoided.empty() ? nullptr : &avoided) {
    memory.expect_dense_use();
  }

  void begin(NodeId start, Relink relink) {
    labeller_.begin(memory_.next_epoch(Labeller<ArcId>::kEpochs), relink);
    labeller_.relax(labels_[start], 0, kNoArc);
  }

  bool expand(NodeId node, SuccessorBuffer::Writer& successors) {
    if (!labeller_.close(labels_[node])) return false;
    const double g = labels_[node].g;
    const std::span<const OutArc> arcs(arcs_ + begins_[node], arcs_ + ends_[node]);
    successors.make_room(arcs.size());
    for (const OutArc& arc : arcs) {
      if (arc.weight == kInfinity || (avoided_ != nullptr && avoided_->contains(arc.head))) [[unlikely]]
        continue;
      // Its own arcs are needed when it is expanded. Asking for them now saves a sixth of the time on roads.
      ASTAR_PREFETCH(arcs_ + begins_[arc.head]);
      ASTAR_PREFETCH(arcs_ + ends_[arc.head]);
      successors.offer(arc.head, g + arc.weight, labeller_.relax(labels_[arc.head], g + arc.weight, arc.id));
    }
    return true;
  }

  bool is_open(NodeId node) const { return labeller_.is_open(labels_[node]); }
  double cost_to(NodeId node) const { return labeller_.cost(labels_[node]); }
  NodeId parent(NodeId node) const {
    return labels_[node].parent == kNoArc ? node : graph_.tail(labels_[node].parent);
  }

  void route(NodeId node, Path& route) const {
    route.nodes.assign(1, node);
    route.arcs.clear();
    while (labels_[node].parent != kNoArc) {
      route.arcs.push_back(ArcId{labels_[node].parent});
      node = parent(node);
      route.nodes.push_back(node);
    }
    std::ranges::reverse(route.nodes);
    std::ranges::reverse(route.arcs);
  }

  // Real weights seldom tie, so steps are overstated, which lets batches grow sooner than on a grid.
  Pace pace() const {
    const double step = graph_.typical_weight();
    return {.bucket_width = step / 8,
            .widest_bucket = step,
            .exact_expansions = kExpansionsToLearnCosts,
            .step_cost = 4 * step};
  }
  bool repeats_work(std::uint64_t expanded) const { return labeller_.repeats_work(expanded); }

 private:
  LabelMemory& memory_;
  Label* labels_;
  Labeller<ArcId> labeller_;
  const Graph& graph_;
  const std::uint32_t* begins_;
  const std::uint32_t* ends_;
  const OutArc* arcs_;
  const Avoided* avoided_;
};

}  // namespace astar
