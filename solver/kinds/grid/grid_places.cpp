// A grid's cells as callers name them: by column and row, or in metres.
#include <cmath>

#include "solver/fail.h"
#include "solver/kinds/grid/grid.h"

namespace astar {
namespace {

bool is_inside(const Grid& grid, Point cell) {
  return cell.x >= 0 && cell.y >= 0 && cell.x < grid.width() && cell.y < grid.height();
}

}  // namespace

std::string Grid::describe(NodeId cell) const {
  return std::to_string(x_of(cell)) + ',' + std::to_string(y_of(cell));
}

NodeId Grid::locate(const Place& place, std::string_view role) const {
  const auto* node = std::get_if<NodeId>(&place);
  if (node != nullptr && has_node(*node)) return *node;
  if (const auto* name = std::get_if<std::string>(&place)) {
    if (const std::optional<NodeId> cell = cell_named(*name)) return *cell;
  }
  const Point point = node != nullptr ? position(*node) : point_of(place, role);
  const char* hint = frame_ ? "; metres need the world option" : "";
  if (!is_inside(*this, point)) {
    reject("{} {},{} is outside the map, whose cells run from 0,0 to {},{}{}", role, point.x, point.y,
           width_ - 1, height_ - 1, hint);
  }
  const auto x = static_cast<int>(point.x);
  const auto y = static_cast<int>(point.y);
  if (x != point.x || y != point.y) {
    reject("{} {},{} is not a cell: cells are whole numbers{}", role, point.x, point.y, hint);
  }
  return cell_at(x, y);
}

std::optional<Point> Grid::world_position(NodeId cell) const {
  return frame_ ? std::optional(in_world(position(cell))) : std::nullopt;
}

Point Grid::in_world(Point cells) const {
  const WorldFrame frame = frame_.value_or(WorldFrame{});
  const double along = (cells.x + 0.5) * frame.resolution;
  const double up = (height_ - cells.y - 0.5) * frame.resolution;
  return {frame.origin.x + (along * std::cos(frame.yaw)) - (up * std::sin(frame.yaw)),
          frame.origin.y + (along * std::sin(frame.yaw)) + (up * std::cos(frame.yaw))};
}

Point Grid::from_origin(Point metres) const {
  const WorldFrame& frame = frame_.value();  // NOLINT(*-unchecked-optional-access)
  const double dx = metres.x - frame.origin.x;
  const double dy = metres.y - frame.origin.y;
  return {((dx * std::cos(frame.yaw)) + (dy * std::sin(frame.yaw))) / frame.resolution,
          ((dy * std::cos(frame.yaw)) - (dx * std::sin(frame.yaw))) / frame.resolution};
}

Point Grid::in_cells(Point metres) const {
  const auto [along, up] = from_origin(metres);
  return {along - 0.5, height_ - up - 0.5};
}

NodeId Grid::cell_holding(Point metres, std::string_view role) const {
  const WorldFrame frame = frame_.value_or(WorldFrame{});
  const auto [along, up] = from_origin(metres);
  // A position on a cell's edge belongs to the cell that begins there, however the division rounds.
  const Point cell{std::floor(along + 1e-9), height_ - 1 - std::floor(up + 1e-9)};
  if (!is_inside(*this, cell)) {
    reject("{} {},{} is outside the map, which covers {:.6} x {:.6} from its origin at {},{}{}", role,
           metres.x, metres.y, width_ * frame.resolution, height_ * frame.resolution, frame.origin.x,
           frame.origin.y, frame.yaw == 0 ? "" : fill_in(", turned by a yaw of {:.6}", {frame.yaw}));
  }
  return cell_at(static_cast<int>(cell.x), static_cast<int>(cell.y));
}

}  // namespace astar
