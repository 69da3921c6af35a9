#include "clients/cli/draw/plane.h"

#include <algorithm>
#include <cmath>

namespace astar::cli {
namespace {

constexpr double kMargin = 1.25;
// A graph's view holds about this many nodes or more, so that a short path keeps its surroundings.
constexpr double kNodesInView = 2000;

// Where a span of `length` starts that is centred on `middle`, as far as the limits allow.
double centred(double middle, double length, double low, double high) {
  return std::clamp(middle - (length / 2), low, std::max(low, high - length));
}

}  // namespace

void Box::include(Point point) {
  left = std::min(left, point.x);
  top = std::min(top, point.y);
  right = std::max(right, point.x);
  bottom = std::max(bottom, point.y);
}

bool Box::contains(const Box& other) const {
  return other.left >= left && other.top >= top && other.right <= right && other.bottom <= bottom;
}

std::unique_ptr<Plane> Plane::of(const Map& map) {
  if (const auto* squares = map.as<Grid>()) return make_grid_plane(*squares);
  if (const auto* hexes = map.as<HexGrid>()) return make_hex_plane(*hexes);
  return map.coordinates() == Coordinates::none || map.has_depth() ? nullptr : make_graph_plane(map);
}

std::vector<Point> Plane::line_of(const Scene& scene) const {
  std::vector<Point> line = scene.line;
  for (Point& point : line) point = position_between_nodes(point, scene.line_is_in_world);
  return line;
}

Box Plane::extent(const Scene& scene) const {
  Box box;
  for (const Point point : line_of(scene)) box.include(point);
  for (const auto* nodes : {&scene.expanded, &scene.frontier, &scene.path, &scene.starts, &scene.goals}) {
    for (const NodeId node : *nodes) box.include(position(node));
  }
  return box.width() >= 0 ? box : bounds_;
}

double Plane::nodes_per_pixel(const View& view) const {
  return static_cast<double>(map_.node_count()) /
         (bounds_.width() * bounds_.height() * view.scale * view.scale);
}

View Plane::view(const Box& subject, int width, int height, int max_tile_pixels) const {
  const auto scale_for = [&](const Box& box) { return std::min(width / box.width(), height / box.height()); };
  const double whole = scale_for(bounds_);
  double scale = std::max(whole, scale_for(subject) / kMargin);
  if (!is_tiled()) {
    const auto nodes = static_cast<double>(map_.node_count());
    scale = std::min(scale, whole * std::max(1.0, std::sqrt(nodes / kNodesInView)));
  } else if (scale >= 1) {
    scale = std::clamp(std::floor(whole), 1.0, static_cast<double>(max_tile_pixels));
  }

  View view;
  view.scale = scale;
  view.width = static_cast<int>(std::clamp<double>(std::ceil(bounds_.width() * scale), 1, width));
  view.height = static_cast<int>(std::clamp<double>(std::ceil(bounds_.height() * scale), 1, height));
  view.corner = {
      centred((subject.left + subject.right) / 2, view.width / scale, bounds_.left, bounds_.right),
      centred((subject.top + subject.bottom) / 2, view.height / scale, bounds_.top, bounds_.bottom)};
  if (is_tiled() && scale >= 1) view.corner = {std::round(view.corner.x), std::round(view.corner.y)};
  return view;
}

}  // namespace astar::cli
