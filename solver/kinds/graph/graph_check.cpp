// Checking an edit of a graph, and putting it in terms of numbers.

#include <algorithm>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "solver/fail.h"
#include "solver/index/network.h"
#include "solver/kinds/graph/graph.h"

namespace astar {
namespace {

class EditChecker {
 public:
  explicit EditChecker(const Graph& graph) : graph_(graph), node_count_(graph.node_count()) {}

  CheckedEdit check(const Edit& edit) && {
    if (!edit.cells.empty() || !edit.one_way.empty())
      reject("the edit changes cells, but the map is a graph");
    if (!edit.links.empty())
      reject("links join the cells of a grid, but the map is a graph; add arcs instead");
    if (edit.all_weights) reweigh_all(edit.all_weights);
    checked_.weights.reserve(edit.arcs.size() + edit.weights.size() + edit.add_arcs.size());
    for (const ArcChange& change : edit.arcs)
      for_each_chosen(change.which, [&](ArcId arc) { reweigh(arc, change.weight); });
    for (const auto& [arc, weight] : edit.weights) reweigh(numbered(arc), weight);

    for (const ArcChoice& choice : edit.remove_arcs)
      for_each_chosen(choice, [&](ArcId arc) { remove_arc(arc); });
    for (const Place& place : edit.remove_nodes) remove_node(graph_.locate(place, "the node to remove"));
    indexing::drop_repeats(checked_.removed_arcs);
    for (const ArcId arc : checked_.removed_arcs) checked_.weights.emplace_back(arc, kInfinity);

    for (const NewNode& node : edit.add_nodes) add_node(node);
    check_graph_size(node_count_, graph_.arc_count() + edit.add_arcs.size());
    if (graph_.node_count() + added_.size() == graph_.removed_node_count() + checked_.removed_nodes.size())
      reject("the edit would leave the graph without a node");
    checked_.first_added_arc = static_cast<ArcId>(graph_.arc_count());
    for (const NewArc& arc : edit.add_arcs) add_arc(arc);

    checked_.work += checked_.weights.size() + checked_.removed_nodes.size() + added_.size();
    return std::move(checked_);
  }

 private:
  ArcId numbered(ArcId arc) const {
    if (arc >= graph_.arc_count())
      reject("there is no arc {}: the graph has {}, numbered from 0", arc, graph_.arc_count());
    return arc;
  }

  template <class Visit>
  void for_each_chosen(const ArcChoice& choice, Visit visit) const {
    if (const auto* arc = std::get_if<ArcId>(&choice)) return visit(numbered(*arc));
    const NodeId tail = graph_.locate(std::get<ArcEnds>(choice).tail, "the arc's tail");
    const NodeId head = graph_.locate(std::get<ArcEnds>(choice).head, "the arc's head");
    bool found = false;
    for (const OutArc& arc : graph_.arcs_from(tail)) {
      if (arc.head != head) continue;
      found = true;
      visit(arc.id);
    }
    if (!found)
      reject("there is no arc from '{:.80}' to '{:.80}'", graph_.describe(tail), graph_.describe(head));
  }

  void reweigh_all(const AllWeights& weights) {
    if (weights->size() != graph_.arc_count()) {
      reject("the edit has {} weights for all arcs, but the graph has {} arcs{}", weights->size(),
             graph_.arc_count(), graph_.removed_arc_count() == 0 ? "" : ", with those that were removed");
    }
    for (ArcId arc = 0; const double weight : *weights) check_arc_weight(weight, arc++);
    checked_.all_weights = true;
    checked_.every_weight = weights;
    checked_.work = weights->size();
  }

  void reweigh(ArcId arc, double weight) {
    check_arc_weight(weight, arc);
    if (!graph_.is_removed(arc)) {
      checked_.weights.emplace_back(arc, weight);
    } else if (weight != kInfinity) {
      reject("arc {} has been removed, and no weight opens it; add a new arc", arc);
    }
  }

  void remove_arc(ArcId arc) {
    if (graph_.is_removed(arc)) reject("arc {} has been removed already", arc);
    checked_.removed_arcs.push_back(arc);
  }

  void remove_node(NodeId node) {
    if (!removed_.insert(node).second) return;
    checked_.removed_nodes.push_back(node);
    for (const OutArc& arc : graph_.arcs_from(node)) checked_.removed_arcs.push_back(arc.id);
    graph_.arc_table().list_into(node, checked_.removed_arcs);
  }

  void add_node(const NewNode& added) {
    if (added.point.has_value() != (graph_.coordinates() != Coordinates::none)) {
      reject("the new node '{:.80}' {}", added.name,
             added.point ? "has a point, but the graph has no coordinates"
                         : "needs a point, since the graph has coordinates");
    }
    if (added.point) check_point(*added.point, graph_.coordinates());
    const std::optional<NodeId> earlier = graph_.names().find(added.name);
    const NodeId node = earlier ? *earlier : static_cast<NodeId>(node_count_++);
    if ((earlier && graph_.is_open(node) && !removed_.contains(node)) || !added_.insert(node).second ||
        !added_names_.emplace(graph_.names().key_of(added.name), node).second) {
      reject("there is already a node called '{:.80}'", added.name);
    }
    checked_.added_nodes.emplace_back(node, added);
  }

  // In the graph as the edit leaves it.
  NodeId locate(const Place& place, std::string_view role) const {
    if (const auto* node = std::get_if<NodeId>(&place); node != nullptr && added_.contains(*node))
      return *node;
    if (const auto* name = std::get_if<std::string>(&place)) {
      const auto added = added_names_.find(graph_.names().key_of(*name));
      if (added != added_names_.end()) return added->second;
    }
    const NodeId node = graph_.locate(place, role);
    if (removed_.contains(node) && !added_.contains(node))
      reject("{} '{:.80}' is a node that the edit removes", role, graph_.describe(node));
    return node;
  }

  void add_arc(const NewArc& added) {
    const auto arc = static_cast<ArcId>(graph_.arc_count() + checked_.added_arcs.size());
    check_arc_weight(added.weight, arc);
    checked_.added_arcs.push_back({locate(added.ends.tail, "the new arc's tail"),
                                   locate(added.ends.head, "the new arc's head"), added.weight});
    checked_.weights.emplace_back(arc, added.weight);
  }

  const Graph& graph_;
  CheckedEdit checked_;
  std::size_t node_count_;
  std::unordered_set<NodeId> removed_;
  std::unordered_set<NodeId> added_;
  std::unordered_map<std::string_view, NodeId> added_names_;
};

}  // namespace

CheckedEdit Graph::check(const Edit& edit) const {
  CheckedEdit checked = EditChecker(*this).check(edit);
  const std::size_t nodes = checked.added_nodes.size();
  const std::size_t arcs = checked.added_arcs.size();
  if (nodes + arcs == 0) return checked;  // a map that is short of memory can still lose nodes and arcs
  checked.growth = arcs_.growth(nodes, arcs) + (arcs * sizeof(double)) +
                   (nodes * (sizeof(std::string) + sizeof(Point) + sizeof(UnitVector)));
  return checked;
}

}  // namespace astar
