// Random edits, each made to a plain model and returned for the map.
#pragma once

#include <algorithm>

#include "tests/solver/reference.h"

namespace astar::reference {

inline Edit edit_at_random(PlainGrid& grid, bool weighted, Random& random) {
  Rectangle area{below(random, grid.width), below(random, grid.height)};
  if (chance(random, 0.3)) {
    area.width += below(random, std::min(6, grid.width - area.x));
    area.height += below(random, std::min(6, grid.height - area.y));
  }
  double cost = weighted && chance(random, 0.4) ? 0.5 * below(random, 6) : 1;
  if (grid.open(area.x, area.y) && chance(random, 0.6)) cost = kInfinity;
  grid.fill(area, cost);
  return {.cells = {{area, cost}}};
}

inline Edit edit_at_random(PlainGraph& graph, Random& random) {
  const auto any_weight = [&] { return chance(random, 0.15) ? kInfinity : 0.25 * below(random, 40); };
  const auto any_node = [&] {
    return static_cast<NodeId>(below(random, static_cast<int>(graph.points.size())));
  };
  Edit edit;
  for (int changes = graph.arcs.empty() ? 0 : below(random, 6); changes > 0; --changes) {
    const auto arc = static_cast<ArcId>(below(random, static_cast<int>(graph.arcs.size())));
    edit.weights.emplace_back(arc, graph.arcs[arc].weight = any_weight());
  }
  const auto old_nodes = static_cast<NodeId>(graph.points.size());
  const auto place_of = [&](NodeId node) {
    return node < old_nodes ? Place(node) : Place("new " + std::to_string(node));
  };
  const auto add_arc = [&](NodeId tail, NodeId head) {
    if (chance(random, 0.5)) std::swap(tail, head);
    edit.add_arcs.push_back(
        {{place_of(tail), place_of(head)}, graph.arcs.emplace_back(Arc{tail, head, any_weight()}).weight});
  };
  while (chance(random, 0.4)) {
    const auto node = static_cast<NodeId>(graph.points.size());
    edit.add_nodes.push_back({"new " + std::to_string(node), graph.points.emplace_back()});
    while (chance(random, 0.6)) add_arc(node, chance(random, 0.3) ? node - 1 : any_node());
  }
  while (chance(random, 0.3)) {
    const NodeId tail = any_node();
    add_arc(tail, any_node());
  }
  return edit;
}

}  // namespace astar::reference
