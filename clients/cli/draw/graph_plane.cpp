#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "clients/cli/draw/plane.h"

namespace astar::cli {
namespace {

// Draws the arcs as straight lines, which suits any map that has positions.
class GraphPlane final : public Plane {
 public:
  explicit GraphPlane(const Map& map) : Plane(map) {
    Box box;
    for (std::size_t index = 0; index < map.node_count(); ++index) {
      if (map.is_open(map.node_at(index))) box.include(position(map.node_at(index)));
    }
    if (map.coordinates() == Coordinates::geographic) {
      x_stretch_ = std::max(0.01, std::cos((box.top + box.bottom) / 2 * std::numbers::pi / 180));
      box.left *= x_stretch_;
      box.right *= x_stretch_;
    }
    const double size = std::max(box.width(), box.height());
    const double border = size > 0 ? size * 0.04 : 1;
    bounds_ = {box.left - border, box.top - border, box.right + border, box.bottom + border};
  }

  bool is_tiled() const override { return false; }
  Point position(NodeId node) const override { return position_between_nodes(map_.position(node), true); }
  Point position_between_nodes(Point point, bool /*is_in_world*/) const override {
    return {point.x * x_stretch_, -point.y};
  }

  // The more crowded the view, the thinner and paler its arcs.
  void paint_map(Canvas& canvas, const View& view, double path_width) const override {
    const double opacity = std::clamp(1 / nodes_per_pixel(view) / 12, 0.02, 0.6);
    const Pen pen = {{palette::kArc, Ink::floor}, arc_width(view, path_width), opacity};
    for (std::size_t index = 0; index < map_.node_count(); ++index)
      paint_arcs(canvas, view, map_.node_at(index), pen, [](NodeId) { return true; });
  }

  void paint_search(Canvas& canvas, const View& view, double path_width, const Scene& scene) const override {
    std::vector<bool> reached(map_.node_count());
    for (const NodeId node : scene.expanded) reached[map_.index_of(node)] = true;
    for (const NodeId node : scene.frontier) reached[map_.index_of(node)] = true;
    const double width = arc_width(view, path_width);
    for (std::size_t turn = 0; turn < scene.expanded.size(); ++turn) {
      const Pen pen = {{mix(palette::kEarlyArc, palette::kLateArc, scene.lateness(turn)), Ink::expanded},
                       width};
      paint_arcs(canvas, view, scene.expanded[turn], pen,
                 [&](NodeId head) -> bool { return reached[map_.index_of(head)]; });
    }
    for (const NodeId node : scene.frontier) {
      const Point pixel = view.pixel_of(position(node));
      canvas.line(pixel, pixel, {{palette::kFrontier, Ink::frontier}, 5 * width});
    }
  }

 private:
  double arc_width(const View& view, double path_width) const {
    const double spacing = 1 / std::sqrt(nodes_per_pixel(view));
    return std::min(path_width / 2, std::max(0.6, spacing / 16));
  }

  void paint_arcs(Canvas& canvas, const View& view, NodeId tail, const Pen& pen, const auto& wanted) const {
    const Point from = view.pixel_of(position(tail));
    const auto paint = [&](NodeId head, double /*cost*/) {
      if (wanted(head)) canvas.line(from, view.pixel_of(position(head)), pen);
    };
    map_.for_each_arc(tail, map_.moves_for({}), std::cref(paint));
  }

  double x_stretch_ = 1;  // a degree of longitude is shorter than one of latitude
};

}  // namespace

std::unique_ptr<Plane> make_graph_plane(const Map& map) { return std::make_unique<GraphPlane>(map); }

}  // namespace astar::cli
