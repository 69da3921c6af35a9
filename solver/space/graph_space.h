#pragma once

#include <algorithm>
#include <cstdint>

#include "solver/index/index.h"
#include "solver/map/graph.h"
#include "solver/search/best_first.h"
#include "solver/space/avoided.h"
#include "solver/space/labels.h"

namespace astar {

class GraphSpace {
 public:
  using Label = astar::Label<ArcId>;

  GraphSpace(LabelMemory& memory, const Graph& graph, const Avoided& avoided)
      : memory_(memory),
        labels_(memory.as<Label>()),
        graph_(graph),
        first_out_(graph.first_out()),
        arcs_(graph.out_arcs()),
        avoided_(avoided.empty() ? nullptr : &avoided) {}

  void begin(NodeId start, Relink relink) {
    labeller_.begin(memory_.next_epoch(Labeller<ArcId>::kEpochs), relink);
    labeller_.relax(labels_[start], 0, kNoArc);
  }

  void prefetch(NodeId node) const {
    __builtin_prefetch(labels_ + node);
    __builtin_prefetch(arcs_ + first_out_[node]);
  }

  bool expand(NodeId node, SuccessorBuffer::Writer& successors) {
    if (!labeller_.close(labels_[node])) return false;
    const double g = labels_[node].g;
    const std::span<const OutArc> arcs(arcs_ + first_out_[node], arcs_ + first_out_[node + 1]);
    successors.make_room(arcs.size());
    for (const OutArc& arc : arcs) {
      if (arc.weight == kInfinity || (avoided_ != nullptr && avoided_->contains(arc.head))) [[unlikely]]
        continue;
      __builtin_prefetch(arcs_ + first_out_[arc.head]);
      successors.offer(arc.head, g + arc.weight, labeller_.relax(labels_[arc.head], g + arc.weight, arc.id));
    }
    return true;
  }

  bool is_open(NodeId node) const { return labeller_.is_open(labels_[node]); }
  double cost_to(NodeId node) const { return labeller_.cost(labels_[node]); }
  NodeId parent(NodeId node) const {
    return labels_[node].parent == kNoArc ? node : graph_.tail(labels_[node].parent);
  }

  void route(NodeId node, Route& route) const {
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

  Pace pace() const { return {graph_.typical_weight() / 2, 128, graph_.typical_weight()}; }
  bool repeats_work(std::uint64_t expanded) const { return labeller_.repeats_work(expanded); }

 private:
  static constexpr ArcId kNoArc = ~ArcId{0};

  LabelMemory& memory_;
  Label* labels_;
  Labeller<ArcId> labeller_;
  const Graph& graph_;
  const std::uint32_t* first_out_;
  const OutArc* arcs_;
  const Avoided* avoided_;
};

}  // namespace astar
