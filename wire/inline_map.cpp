#include "wire/inline_map.h"

#include <optional>
#include <utility>

#include "readers/format.h"
#include "readers/name_list.h"
#include "readers/read_map.h"
#include "solver/fail.h"
#include "solver/kinds/hex/hex_grid.h"
#include "wire/map_chunks.h"
#include "wire/query.h"

namespace astar::wire {
namespace {

std::vector<Point> points_of(const v1::InlineGraph& graph, const NodeNames& names) {
  const bool wanted = graph.coordinates() != v1::COORDINATES_UNSPECIFIED;
  std::vector<std::optional<Point>> given(wanted ? names.size() : 0);
  for (const v1::Place& node : graph.nodes()) {
    if (node.has_x() != wanted || node.has_y() != wanted) {
      reject(
          "node '{:.80}' {}", node.name(),
          wanted ? "needs an x and a y" : "has a position, so the graph must say what its coordinates are");
    }
    if (!wanted) continue;
    std::optional<Point>& point = given.at(names.find(node.name()).value_or(kNoNode));
    if (point) reject("node '{:.80}' is listed twice", node.name());
    point = Point{node.x(), node.y()};
  }
  std::vector<Point> points;
  for (const std::optional<Point>& point : given) {
    if (!point) reject("node '{:.80}' has no position in the graph's nodes", names.name(points.size()));
    points.push_back(*point);
  }
  return points;
}

}  // namespace

AnyMap from_wire(const v1::InlineGrid& grid) {
  std::string text;
  for (const std::string& row : grid.rows()) text.append(row).push_back('\n');
  if (text.empty()) reject("the grid has no rows");
  const NamedBytes file{"rows", text};
  // Asked first, since in other formats a few bytes can declare a map that takes hundreds of megabytes.
  formats::Input input(file);
  if (input.read_with([&] { return &formats::detect_format(input); }) != &formats::kTextGrid) {
    reject("the rows are not those of a text grid; send a map from a file in chunks");
  }
  AnyMap map = parse_map(file);
  auto& parsed = dynamic_cast<Grid&>(*map);
  if (const std::optional<Moves> moves = from_wire(grid.moves())) parsed.set_moves(*moves);
  parsed.add_passages({}, from_wire(grid.links()));
  if (grid.has_frame()) parsed.set_frame(from_wire(grid.frame()));
  return map_of_cells(std::move(parsed));
}

AnyMap from_wire(const v1::InlineGraph& graph) {
  formats::NameList list;
  const auto node_called = [&list](const std::string& name, std::string_view part, int position) {
    if (name.empty()) reject("the graph's {}[{}] lacks a node's name", part, position);
    check_node_name(name);
    return list.number_of(name);
  };
  for (int i = 0; i < graph.nodes_size(); ++i) node_called(graph.nodes(i).name(), "nodes", i);

  std::vector<Arc> arcs;
  for (int i = 0; i < graph.arcs_size(); ++i) {
    const v1::InlineGraph::Arc& given = graph.arcs(i);
    if (!given.has_weight()) reject("the graph's arcs[{}] has no weight", i);
    check_arc_weight(given.weight(), i);
    const Arc arc{node_called(given.from(), "arcs", i), node_called(given.to(), "arcs", i), given.weight()};
    arcs.push_back(arc);
    if (graph.undirected()) arcs.push_back({arc.head, arc.tail, arc.weight});
  }
  if (const std::vector<NodeId> merged = list.merge_equal_numbers(); !merged.empty()) {
    for (Arc& arc : arcs) arc = {merged[arc.tail], merged[arc.head], arc.weight};
  }

  NodeNames names = NodeNames::listed(list.take());
  std::vector<Point> points = points_of(graph, names);
  return Graph(std::move(names), arcs, from_wire(graph.coordinates()), std::move(points));
}

}  // namespace astar::wire
