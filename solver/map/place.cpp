#include "solver/map/place.h"

#include <charconv>
#include <cmath>

#include "solver/fail.h"

namespace astar {
namespace {

std::string_view trimmed(std::string_view text, std::string_view unwanted) {
  const std::size_t first = text.find_first_not_of(unwanted);
  return first == std::string_view::npos ? ""
                                         : text.substr(first, text.find_last_not_of(unwanted) - first + 1);
}

bool parse_number(std::string_view text, double& number) {
  text = trimmed(text, " \t");
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size();
}

bool is_inside(const Grid& grid, Point cell) {
  return cell.x >= 0 && cell.y >= 0 && cell.x < grid.width() && cell.y < grid.height();
}

NodeId locate_in(const Grid& grid, const Place& place, std::string_view role) {
  if (const auto* name = std::get_if<std::string>(&place)) {
    if (const std::optional<NodeId> cell = grid.cell_named(*name)) return *cell;
  }
  const Point point = point_of(place, role);
  const char* hint = grid.frame() ? "; metres need the world option" : "";
  if (!is_inside(grid, point)) {
    reject("{} {},{} is outside the map, whose cells run from 0,0 to {},{}{}", role, point.x, point.y,
           grid.width() - 1, grid.height() - 1, hint);
  }
  const auto x = static_cast<int>(point.x);
  const auto y = static_cast<int>(point.y);
  if (x != point.x || y != point.y) {
    reject("{} {},{} is not a cell: cells are whole numbers{}", role, point.x, point.y, hint);
  }
  return cell_at(x, y);
}

NodeId locate_in(const Graph& graph, const Place& place, std::string_view role) {
  if (const auto* point = std::get_if<Point>(&place)) {
    reject("{} {},{} is a point, but a graph's nodes go by name unless the world option is set", role,
           point->x, point->y);
  }
  const auto& name = std::get<std::string>(place);
  if (const std::optional<NodeId> node = graph.names().find(name)) return *node;
  reject("{} '{:.80}' is not a node of this graph", role, name);
}

}  // namespace

NodeId locate(const Map& map, const Place& place, std::string_view role) {
  const auto* node = std::get_if<NodeId>(&place);
  if (node == nullptr) return std::visit([&](const auto& kind) { return locate_in(kind, place, role); }, map);
  if (has_node(map, *node)) return *node;
  if (const auto* graph = std::get_if<Graph>(&map)) {
    reject("{} {} is outside the graph, whose nodes are numbered from 0 to {}", role, *node,
           graph->node_count() - 1);
  }
  return locate_in(std::get<Grid>(map), Point(x_of(*node), y_of(*node)), role);
}

Point point_of(const Place& place, std::string_view role) {
  if (const auto* point = std::get_if<Point>(&place)) return *point;
  const auto& given = std::get<std::string>(place);
  const std::string_view text = trimmed(given, " \t()[]");
  const std::size_t comma = text.find(',');
  Point point;
  if (comma == std::string_view::npos || !parse_number(text.substr(0, comma), point.x) ||
      !parse_number(text.substr(comma + 1), point.y)) {
    reject("{} '{:.80}' is not a point; write it as x,y", role, given);
  }
  return point;
}

NodeId cell_holding(const Grid& grid, Point metres, std::string_view role) {
  const WorldFrame frame = grid.frame().value_or(WorldFrame{});
  const double dx = metres.x - frame.origin.x;
  const double dy = metres.y - frame.origin.y;
  // A position on a cell's edge belongs to the cell that begins there, however the division rounds.
  const auto cells = [&](double length) { return std::floor((length / frame.resolution) + 1e-9); };
  const Point cell{cells((dx * std::cos(frame.yaw)) + (dy * std::sin(frame.yaw))),
                   grid.height() - 1 - cells((dy * std::cos(frame.yaw)) - (dx * std::sin(frame.yaw)))};
  if (!is_inside(grid, cell)) {
    reject("{} {},{} is outside the map, which covers {:.6g} x {:.6g} m from its origin at {},{}{}", role,
           metres.x, metres.y, grid.width() * frame.resolution, grid.height() * frame.resolution,
           frame.origin.x, frame.origin.y,
           frame.yaw == 0 ? "" : fmt::format(", turned by a yaw of {:.6g}", frame.yaw));
  }
  return cell_at(static_cast<int>(cell.x), static_cast<int>(cell.y));
}

}  // namespace astar
