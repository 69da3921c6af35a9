#pragma once

#include <utility>

#include "clients/cli/draw/canvas.h"
#include "clients/cli/draw/plane.h"
#include "clients/cli/draw/scene.h"

namespace astar::cli {

// Paints scenes over one view of a map. The ends are left to the caller, who may have letters for them.
class Painter {
 public:
  // `path_width` is in pixels; with 0, every line is crisp and one pixel wide.
  Painter(const Plane& plane, const View& view, double path_width);

  const View& view() const { return view_; }
  Point pixel_of(NodeId node) const { return view_.pixel_of(plane_.position(node)); }
  Canvas paint(const Scene& scene) const { return paint_over(backdrop_, scene); }
  // Saves a copy of the backdrop. Nothing can be painted after it.
  Canvas paint_last(const Scene& scene) { return paint_over(std::move(backdrop_), scene); }

 private:
  void paint_grid(const Grid& grid);
  void paint_graph(const Graph& graph);
  Canvas paint_over(Canvas canvas, const Scene& scene) const;
  void explore_grid(Canvas& canvas, const Scene& scene) const;
  void explore_graph(Canvas& canvas, const Scene& scene) const;

  Plane plane_;
  View view_;
  double path_width_;
  double arc_width_ = 0;
  Canvas backdrop_;
};

}  // namespace astar::cli
