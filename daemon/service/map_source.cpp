#include "daemon/service/map_source.h"

#include <optional>
#include <utility>

#include "daemon/wire/map_chunks.h"
#include "daemon/wire/query.h"
#include "solver/fail.h"
#include "solver/formats/name_list.h"
#include "solver/formats/read_map.h"

namespace astar::daemon {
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

Map read_inline(const v1::InlineGrid& grid) {
  std::string text;
  for (const std::string& row : grid.rows()) text.append(row).push_back('\n');
  if (text.empty()) reject("the grid has no rows");
  Map map = parse_map({"rows", text});
  auto* parsed = std::get_if<Grid>(&map);
  if (parsed == nullptr) reject("the rows describe a graph, not a grid");
  if (const std::optional<Moves> moves = wire::from_wire(grid.moves())) parsed->set_moves(*moves);
  if (grid.has_frame()) parsed->set_frame(wire::from_wire(grid.frame()));
  return map;
}

Map read_inline(const v1::InlineGraph& graph) {
  formats::NameList list;
  const auto number_of = [&list](const std::string& name, std::string_view part, int position) {
    if (name.empty()) reject("the graph's {}[{}] lacks a node's name", part, position);
    wire::check_node_name(name);
    return list.number_of(name);
  };
  for (int i = 0; i < graph.nodes_size(); ++i) number_of(graph.nodes(i).name(), "nodes", i);

  std::vector<Arc> arcs;
  for (int i = 0; i < graph.arcs_size(); ++i) {
    const v1::InlineGraph::Arc& given = graph.arcs(i);
    if (!given.has_weight()) reject("the graph's arcs[{}] has no weight", i);
    check_arc_weight(given.weight(), i);
    const Arc arc{number_of(given.from(), "arcs", i), number_of(given.to(), "arcs", i), given.weight()};
    arcs.push_back(arc);
    if (graph.undirected()) arcs.push_back({arc.head, arc.tail, arc.weight});
  }
  if (const std::vector<NodeId> merged = list.merge_equal_numbers(); !merged.empty()) {
    for (Arc& arc : arcs) arc = {merged[arc.tail], merged[arc.head], arc.weight};
  }

  NodeNames names = NodeNames::listed(list.take());
  std::vector<Point> points = points_of(graph, names);
  return Graph(std::move(names), arcs, wire::from_wire(graph.coordinates()), std::move(points));
}

Snapshot resolve(const v1::MapSource& source, MapStore& maps) {
  if (source.has_name()) return maps.find(source.name(), source.min_revision())->snapshot();
  if (source.has_grid()) return std::make_shared<Revision>(read_inline(source.grid()), 1);
  if (source.has_graph()) return std::make_shared<Revision>(read_inline(source.graph()), 1);
  reject("'map' is missing: give a name, a grid or a graph");
}

}  // namespace astar::daemon
