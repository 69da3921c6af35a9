#include "solver/index/witness_search.h"

#include <algorithm>

namespace astar::indexing {
namespace {

// The edges that one search may look at.
constexpr std::size_t kEffort = 5000;
// From this many paths through a vertex, the neighbour table is quicker than searches.
constexpr std::size_t kManyPaths = 64;

}  // namespace

void WitnessSearch::find_shortcuts(Vertex middle, std::vector<Shortcut>& shortcuts) {
  labels_.resize(remaining_->turn.size());
  const auto& edges = remaining_->edges;
  const std::span<const Edge> ins = edges[kBackward][middle];
  const std::span<const Edge> all_outs = edges[kForward][middle];
  const std::size_t paths = ins.size() * all_outs.size();
  const std::size_t degree = ins.size() + all_outs.size();
  // The table is square, so it does not suit a vertex whose edges nearly all point one way.
  const bool dense = paths >= kManyPaths && degree * degree <= 8 * paths;
  if (dense) neighbours_.measure(middle);
  targets_.clear();
  for (const Edge& out : all_outs) targets_.push_back({out.other, edges[kBackward][out.other].front().cost});

  for (std::size_t i = 0; i < ins.size(); ++i) {
    const Edge& in = ins[i];
    // Each pair is searched from its farther end, which keeps the other searches small.
    const auto outs = edges.symmetric() ? all_outs.first(i) : all_outs;
    for (const Edge& out : outs) {
      const double wanted = (in.cost + out.cost) * kTie;
      if (out.other == in.other || (dense && neighbours_.cost(in.other, out.other) <= wanted)) continue;
      labels_[out.other].wanted = wanted;
    }
    if (!dense) search(middle, in.other, std::span(targets_).first(outs.size()));
    for (const Edge& out : outs) {
      if (std::exchange(labels_[out.other].wanted, -1) < 0) continue;
      shortcuts.push_back(
          {in.other, out.other, in.cost + out.cost, edges.oriented(in.piece, kBackward), out.piece});
    }
  }
}

void WitnessSearch::search(Vertex middle, Vertex source, std::span<const Target> targets) {
  Label* const labels = labels_.data();
  const auto& edges = remaining_->edges[kForward];
  double radius = 0;     // no dearer path is a witness
  double frontier = 0;   // no dearer path leads on to one
  bool narrowed = true;  // a target has been found since those were set

  heap_.clear();
  heap_.push({0, source});
  labels[source].cost = 0;
  labels[middle].cost = -1;
  touched_.assign({source, middle});
  for (std::size_t effort = 0; !heap_.empty() && effort < kEffort;) {
    if (std::exchange(narrowed, false)) {
      radius = frontier = -1;
      for (const Target& target : targets) {
        const double wanted = labels[target.vertex].wanted;
        radius = std::max(radius, wanted);
        frontier = std::max(frontier, wanted - target.last_edge);
      }
    }
    const auto [cost, vertex] = heap_.top();
    heap_.pop();
    if (cost > frontier) break;
    if (cost > labels[vertex].cost || remaining_->is_gone_before(vertex, middle)) continue;
    const std::span<const Edge> ways = edges[vertex];
    for (const Edge& edge : ways.first(std::min(ways.size(), kEffort))) {
      const double reached = cost + edge.cost;
      if (reached > radius) break;
      ++effort;
      Label& label = labels[edge.other];
      if (reached >= label.cost) continue;
      touched_.push_back(edge.other);
      label.cost = reached;
      if (reached <= label.wanted) {
        label.wanted = -1;
        narrowed = true;
      }
      if (reached <= frontier) heap_.push({reached, edge.other});
    }
  }
  for (const Vertex vertex : touched_) labels[vertex].cost = kInfinity;
}

}  // namespace astar::indexing
