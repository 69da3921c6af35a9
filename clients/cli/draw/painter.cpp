#include "clients/cli/draw/painter.h"

#include <vector>

namespace astar::cli {

Painter::Painter(const Plane& plane, const View& view, double path_width)
    : plane_(plane), view_(view), path_width_(path_width), backdrop_(view.width, view.height) {
  plane.paint_map(backdrop_, view, path_width);
}

Canvas Painter::paint_over(Canvas canvas, const Scene& scene) const {
  plane_.paint_search(canvas, view_, path_width_, scene);
  const std::vector<Point> line = plane_.line_of(scene);
  const auto stroke_path = [&](const Pen& pen) {
    for (std::size_t to = 1; to < line.size(); ++to)
      canvas.line(view_.pixel_of(line[to - 1]), view_.pixel_of(line[to]), pen);
    if (!line.empty()) return;
    const std::vector<NodeId>& path = scene.path;
    const auto step_to = [&](std::size_t to) {
      const Point here = plane_.position(path[to - 1]);
      const Point there = plane_.position(path[to]);
      return Point{there.x - here.x, there.y - here.y};
    };
    std::size_t from = 0;
    for (std::size_t to = 1; to < path.size(); ++to) {
      // A straight run is one line, because soft edges darken wherever two lines meet.
      if (plane_.is_tiled() && to + 1 < path.size() && step_to(to + 1) == step_to(to)) continue;
      canvas.line(pixel_of(path[from]), pixel_of(path[to]), pen);
      from = to;
    }
  };
  if (path_width_ > 0) stroke_path({{palette::kWhite, Ink::path}, path_width_ + 2});
  stroke_path({{palette::kPath, Ink::path}, path_width_});
  return canvas;
}

}  // namespace astar::cli
