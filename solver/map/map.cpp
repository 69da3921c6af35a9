#include "solver/map/map.h"

#include <fmt/core.h>

#include <cmath>

#include "solver/fail.h"

namespace astar {

Moves moves_for(const Map& map, std::optional<Moves> asked) {
  if (const auto* grid = std::get_if<Grid>(&map)) return asked.value_or(grid->moves());
  if (asked) reject("moves is {}, but the map is a graph and has no move rule", name_of(*asked));
  return Moves::four;
}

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
