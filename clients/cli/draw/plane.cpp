#include "clients/cli/draw/plane.h"

#include <algorithm>
#include <cmath>
#include <numbers>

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

bool can_draw(const Map& map) {
  const auto* graph = std::get_if<Graph>(&map);
  return graph == nullptr || !graph->points().empty();
}

Plane::Plane(const Map& map) : map_(&map) {
  if (grid() != nullptr) {
    bounds_ = {0, 0, static_cast<double>(grid()->width()), static_cast<double>(grid()->height())};
    return;
  }
  const auto& graph = std::get<Graph>(map);
  Box box;
  for (NodeId node = 0; node < graph.node_count(); ++node) box.include(position(node));
  if (graph.coordinates() == Coordinates::geographic) {
    x_stretch_ = std::max(0.01, std::cos((box.top + box.bottom) / 2 * std::numbers::pi / 180));
    box.left *= x_stretch_;
    box.right *= x_stretch_;
  }
  const double size = std::max(box.width(), box.height());
  const double border = size > 0 ? size * 0.04 : 1;
  bounds_ = {box.left - border, box.top - border, box.right + border, box.bottom + border};
}

Point Plane::position(NodeId node) const {
  if (grid() != nullptr) return {x_of(node) + 0.5, y_of(node) + 0.5};
  const Point point = std::get<Graph>(*map_).points()[node];
  return {point.x * x_stretch_, -point.y};
}

Box Plane::extent(const Scene& scene) const {
  Box box;
  for (const auto* nodes : {&scene.expanded, &scene.frontier, &scene.path, &scene.starts, &scene.goals}) {
    for (const NodeId node : *nodes) box.include(position(node));
  }
  return box.width() >= 0 ? box : bounds_;
}

double Plane::nodes_per_pixel(const View& view) const {
  const double area = bounds_.width() * bounds_.height();
  const double nodes = grid() != nullptr ? area : static_cast<double>(std::get<Graph>(*map_).node_count());
  return nodes / (area * view.scale * view.scale);
}

View Plane::view(const Box& subject, int width, int height, int max_cell_pixels) const {
  const auto scale_for = [&](const Box& box) { return std::min(width / box.width(), height / box.height()); };
  const double whole = scale_for(bounds_);
  double scale = std::max(whole, scale_for(subject) / kMargin);
  if (grid() == nullptr) {
    const auto nodes = static_cast<double>(std::get<Graph>(*map_).node_count());
    scale = std::min(scale, whole * std::max(1.0, std::sqrt(nodes / kNodesInView)));
  } else if (scale >= 1) {
    scale = std::clamp(std::floor(whole), 1.0, static_cast<double>(max_cell_pixels));
  }

  View view;
  view.scale = scale;
  view.width = static_cast<int>(std::clamp<double>(std::ceil(bounds_.width() * scale), 1, width));
  view.height = static_cast<int>(std::clamp<double>(std::ceil(bounds_.height() * scale), 1, height));
  view.corner = {
      centred((subject.left + subject.right) / 2, view.width / scale, bounds_.left, bounds_.right),
      centred((subject.top + subject.bottom) / 2, view.height / scale, bounds_.top, bounds_.bottom)};
  if (grid() != nullptr && scale >= 1) view.corner = {std::round(view.corner.x), std::round(view.corner.y)};
  return view;
}

}  // namespace astar::cli
