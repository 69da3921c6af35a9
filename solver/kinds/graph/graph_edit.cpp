// Applying an edit to a graph, and keeping up what follows from its weights and lengths.

#include <algorithm>
#include <array>
#include <utility>

#include "solver/kinds/graph/graph.h"
#include "solver/map/reserve_more.h"

namespace astar {
namespace {

constexpr std::size_t kArcsPerBlock = 1024;

std::size_t blocks_for(std::size_t arcs) { return (arcs / kArcsPerBlock) + 1; }

double per_length(double weight, double length) { return length > 0 ? weight / length : kInfinity; }

bool changes_nodes(const CheckedEdit& edit) {
  return !edit.added_nodes.empty() || !edit.removed_nodes.empty();
}

}  // namespace

void Graph::make_room_for(const CheckedEdit& edit) {
  if (changes_nodes(edit)) nodes_.own().make_room(edit.added_nodes.size());
  if (edit.added_nodes.empty() && edit.added_arcs.empty() && edit.removed_arcs.empty()) return;
  arcs_.make_room(node_count() + edit.added_nodes.size(), edit.added_arcs);
  if (!has_lengths()) return;
  reserve_more(lengths_.own(), edit.added_arcs.size());
  lowest_.grow_to(blocks_for(arc_count() + edit.added_arcs.size()));
  longest_.grow_to(blocks_for(arc_count() + edit.added_arcs.size()));
}

void Graph::apply(const CheckedEdit& edit) {
  if (edit.all_weights) set_all_weights(*edit.every_weight);
  for (const NodeId node : edit.removed_nodes) nodes_.own().remove(node);
  for (const auto& [node, added] : edit.added_nodes) nodes_.own().add(node, added);
  for (const Arc& arc : edit.added_arcs) add_closed_arc(arc.tail, arc.head);
  set_weights(edit.weights);
  if (!edit.removed_arcs.empty()) remove_closed_arcs(edit.removed_arcs);
  lowest_.settle([this](std::size_t block) { add_to_lowest(block); });
  longest_.settle([this](std::size_t block) { add_to_longest(block); });

  work_since_sample_ += edit.work;
  if (work_since_sample_ > arc_count() / 4) sample_weights();
}

void Graph::remove(std::span<const NodeId> nodes, std::span<const ArcId> arcs) {
  const CheckedEdit edit =
      check({.remove_arcs = {arcs.begin(), arcs.end()}, .remove_nodes = {nodes.begin(), nodes.end()}});
  make_room_for(edit);
  apply(edit);
}

void Graph::list_changed_nodes(const CheckedEdit& edit, std::vector<NodeId>& nodes) const {
  for (const auto& [arc, weight] : edit.weights) {
    if (arc < arc_count()) nodes.push_back(tail(arc));
  }
  for (const auto& [node, added] : edit.added_nodes) {
    if (node < node_count()) nodes.push_back(node);
  }
}

void Graph::set_all_weights(std::span<const double> weights) {
  const auto set = [&](ArcId id) {
    const double weight = is_removed(id) ? kInfinity : weights[id];
    arcs_.set_weight(id, weight);
    return weight;
  };
  if (!has_lengths()) {
    for (ArcId id = 0; id < weights.size(); ++id) set(id);
    return;
  }
  // In the same pass, the divisions take place while the arcs are being fetched.
  lowest_.clear();
  for (std::size_t block = 0; block < blocks_for(arc_count()); ++block) {
    const auto [first, end] = arcs_of(block);
    lowest_.add_each(block, first, end, [&](ArcId id) { return per_length(set(id), (*lengths_)[id]); });
  }
}

void Graph::set_weights(const ArcWeights& weights) {
  const bool measured = has_lengths();
  for (const auto& [id, weight] : weights) {
    if (measured) {
      lowest_.remove(id / kArcsPerBlock, per_length(arcs_[id].weight, (*lengths_)[id]));
      lowest_.add(id / kArcsPerBlock, per_length(weight, (*lengths_)[id]));
    }
    arcs_.set_weight(id, weight);
  }
}

void Graph::add_closed_arc(NodeId tail, NodeId head) {
  if (has_lengths()) {
    const double length = lengths_.own().emplace_back(distance(tail, head));
    lowest_.add(arc_count() / kArcsPerBlock, kInfinity);
    longest_.add(arc_count() / kArcsPerBlock, -length);
  }
  arcs_.add({tail, head, kInfinity});
}

void Graph::remove_closed_arcs(std::span<const ArcId> arcs) {
  arcs_.remove(arcs);
  if (!has_lengths()) return;
  std::vector<double>& lengths = lengths_.own();
  for (const ArcId id : arcs) {
    longest_.remove(id / kArcsPerBlock, -std::exchange(lengths[id], 0));
    longest_.add(id / kArcsPerBlock, 0);
  }
}

void Graph::measure(std::span<const Arc> arcs) {
  std::vector<double>& lengths = lengths_.own();
  lengths.reserve(arcs.size());
  for (const Arc& arc : arcs) lengths.push_back(distance(arc.tail, arc.head));
  lowest_ = longest_ = Lowest(blocks_for(arcs.size()));
  for (std::size_t block = 0; block < blocks_for(arcs.size()); ++block) {
    add_to_lowest(block);
    add_to_longest(block);
  }
}

std::pair<ArcId, ArcId> Graph::arcs_of(std::size_t block) const {
  return {static_cast<ArcId>(block * kArcsPerBlock),
          static_cast<ArcId>(std::min((block + 1) * kArcsPerBlock, arc_count()))};
}

void Graph::add_to_lowest(std::size_t block) {
  const auto [first, end] = arcs_of(block);
  lowest_.add_each(block, first, end,
                   [this](ArcId id) { return per_length(arcs_[id].weight, (*lengths_)[id]); });
}

void Graph::add_to_longest(std::size_t block) {
  const auto [first, end] = arcs_of(block);
  longest_.add_each(block, first, end, [this](ArcId id) { return -(*lengths_)[id]; });
}

// The median of a sample, so that a few ferries or free arcs do not skew it.
void Graph::sample_weights() {
  std::array<double, 1000> sample;  // NOLINT(*-member-init)
  std::size_t count = 0;
  for (std::size_t id = 0; id < arc_count(); id += (arc_count() / sample.size()) + 1) {
    const double weight = arcs_[static_cast<ArcId>(id)].weight;
    if (weight >= 1 / kMaxCost && weight != kInfinity) sample[count++] = weight;
  }
  std::nth_element(sample.data(), sample.data() + (count / 2), sample.data() + count);
  typical_weight_ = count == 0 ? 1 : sample[count / 2];
  work_since_sample_ = 0;
}

}  // namespace astar
