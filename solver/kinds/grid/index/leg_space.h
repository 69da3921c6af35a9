#pragma once

#include <algorithm>
#include <bitset>
#include <span>
#include <vector>

#include "solver/kinds/grid/grid_view.h"
#include "solver/kinds/grid/index/grid_index.h"
#include "solver/search/labels.h"
#include "solver/search/pacer.h"
#include "solver/search/successors.h"

namespace astar::indexing {

// The subgoal graph as one query finds it. Its ends become vertices, and so do the cells around those that
// it avoids, where its path may have to bend.
class QueryLegs {
 public:
  static constexpr std::size_t kMaxGoals = 256;
  static constexpr std::size_t kMaxAvoided = 8;

  struct Extra {
    double cost;
    Vertex from;
    Vertex to;
    bool is_backwards;  // its spine begins at `to`
  };

  QueryLegs(const GridIndex& index, const GridView& view)
      : index_(index),
        subgoals_(index.subgoals()),
        legs_(index.legs()),
        landmarks_(view.avoided().empty() ? index.landmarks() : nullptr),
        view_(view) {}

  void aim(NodeId start, std::span<const NodeId> goals);
  void estimate(std::span<const NodeId> cells, double* estimates) const;

  const GridIndex& index() const { return index_; }
  std::size_t most_vertices() const {
    return subgoals_.cells().size() + 1 + std::max(kMaxGoals, goals_.size()) + (kDirections * kMaxAvoided);
  }
  Vertex vertex_at(NodeId cell) const {
    const Vertex subgoal = subgoals_.number_at(x_of(cell), y_of(cell));
    if (subgoal != kNone) return subgoal;
    return static_cast<Vertex>(subgoals_.cells().size() + (std::ranges::find(cells_, cell) - cells_.begin()));
  }
  NodeId cell_of(Vertex vertex) const {
    return vertex < subgoals_.cells().size() ? subgoals_.cells()[vertex]
                                             : cells_[vertex - subgoals_.cells().size()];
  }
  std::span<const Legs::Leg> stored_from(Vertex vertex) const {
    return vertex < subgoals_.cells().size() ? legs_.from(vertex) : std::span<const Legs::Leg>();
  }
  std::span<const Extra> extras_from(Vertex vertex) const;
  bool avoids_any() const { return !view_.avoided().empty(); }
  bool is_blocked(NodeId from, NodeId to, bool is_backwards) const;

 private:
  void add_extra(const Extra& extra);
  void join(NodeId cell, bool leaves, bool arrives);

  const GridIndex& index_;
  const Subgoals& subgoals_;
  const Legs& legs_;
  // They bound only paths along stored legs, and a bend around an avoided cell can cut across those.
  const LegLandmarks* landmarks_;
  const GridView& view_;
  NodeId start_ = kNoNode;
  std::span<const NodeId> goals_;
  std::vector<NodeId> cells_;  // of the query's own vertices
  std::vector<Extra> extras_;  // in order of `from`
  std::bitset<1024> may_have_extras_;
  std::vector<Terminal> terminals_;
  LegLandmarks::Aim aim_;
};

// Its nodes are cells, so that the search loop knows its goals, and its labels go by vertex.
class LegSpace {
 public:
  using Label = astar::Label<std::uint32_t>;  // twice the parent, plus 1 if the leg from there is backwards

  LegSpace(LabelMemory& memory, const QueryLegs& legs)
      : memory_(memory), labels_(memory.as<Label>()), legs_(legs) {}

  void begin(NodeId start, Relink relink) {
    labeller_.begin(memory_.next_epoch(Labeller<std::uint32_t>::kEpochs), relink);
    labeller_.relax(label_at(start), 0, 2 * legs_.vertex_at(start));
  }

  bool expand(NodeId cell, SuccessorBuffer::Writer& successors) {
    const Vertex vertex = legs_.vertex_at(cell);
    if (!labeller_.close(labels_[vertex])) return false;
    const double g = labels_[vertex].g;
    const bool avoids_any = legs_.avoids_any();
    const auto relax = [&](Vertex to, double cost, bool is_backwards) {
      const NodeId end = legs_.cell_of(to);
      if (avoids_any && legs_.is_blocked(cell, end, is_backwards)) return;
      successors.offer(
          end, g + cost,
          labeller_.relax(labels_[to], g + cost, (2 * vertex) + static_cast<unsigned>(is_backwards)));
    };
    const auto stored = legs_.stored_from(vertex);
    const auto extras = legs_.extras_from(vertex);
    successors.make_room(stored.size() + extras.size());
    for (const Legs::Leg& leg : stored) {
      if (leg.cost == kInfinity) break;
      relax(leg.other, leg.cost, leg.other < vertex);
    }
    for (const QueryLegs::Extra& leg : extras) relax(leg.to, leg.cost, leg.is_backwards);
    return true;
  }

  bool is_open(NodeId cell) const { return labeller_.is_open(label_at(cell)); }
  double cost_to(NodeId cell) const { return labeller_.cost(label_at(cell)); }
  NodeId parent(NodeId cell) const { return legs_.cell_of(label_at(cell).parent / 2); }

  void route(NodeId end, Path& route) const {
    route.arcs.clear();
    route.nodes.assign(1, end);
    for (NodeId cell = end, before = parent(end); before != cell;
         cell = std::exchange(before, parent(before))) {
      const NodeId bend = legs_.index().subgoals().bend(before, cell, label_at(cell).parent % 2 != 0);
      if (bend != cell && bend != before) route.nodes.push_back(bend);
      route.nodes.push_back(before);
    }
    std::ranges::reverse(route.nodes);
    legs_.index().cut_free_cycles(route, cost_to(end));
  }

  // Its estimates promise no consistency, so it stays on the heap.
  static Pace pace() { return {}; }
  bool repeats_work(std::uint64_t expanded) const { return labeller_.repeats_work(expanded); }

 private:
  Label& label_at(NodeId cell) const { return labels_[legs_.vertex_at(cell)]; }

  LabelMemory& memory_;
  Label* labels_;
  Labeller<std::uint32_t> labeller_;
  const QueryLegs& legs_;
};

}  // namespace astar::indexing
