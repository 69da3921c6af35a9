#pragma once

#include <utility>

#include "clients/cli/draw/canvas.h"
#include "clients/cli/draw/plane.h"
#include "clients/cli/draw/scene.h"

namespace astar::cli {

// Paints scenes over one view of a map. The ends are left to the caller, who may have letters for them.
class Painter {
 public:
  // The plane must outlive it.
  Painter(const Plane& plane, const View& view, double path_width);

  const View& view() const { return view_; }
  Point pixel_of(NodeId node) const { return view_.pixel_of(plane_.position(node)); }
  Canvas paint(const Scene& scene) const { return paint_over(backdrop_, scene); }
  // Saves a copy of the backdrop. Nothing can be painted after it.
  Canvas paint_last(const Scene& scene) { return paint_over(std::move(backdrop_), scene); }

 private:
  Canvas paint_over(Canvas canvas, const Scene& scene) const;

  const Plane& plane_;
  View view_;
  double path_width_;
  Canvas backdrop_;
};

}  // namespace astar::cli
