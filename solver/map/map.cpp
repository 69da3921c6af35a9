#include "solver/map/map.h"

#include <fmt/core.h>

#include <cmath>

namespace astar {

std::string describe(const Map& map, NodeId node) {
  if (const auto* graph = std::get_if<Graph>(&map)) return graph->names().name(node);
  return fmt::format("{},{}", x_of(node), y_of(node));
}

std::optional<Point> world_position(const Map& map, NodeId node) {
  if (const auto* graph = std::get_if<Graph>(&map)) {
    return graph->points().empty() ? std::nullopt : std::optional(graph->points()[node]);
  }
  const Grid& grid = std::get<Grid>(map);
  const std::optional<WorldFrame>& frame = grid.frame();
  if (!frame) return std::nullopt;
  const double along = (x_of(node) + 0.5) * frame->resolution;
  const double up = (grid.height() - y_of(node) - 0.5) * frame->resolution;
  return Point{frame->origin.x + (along * std::cos(frame->yaw)) - (up * std::sin(frame->yaw)),
               frame->origin.y + (along * std::sin(frame->yaw)) + (up * std::cos(frame->yaw))};
}

}  // namespace astar
