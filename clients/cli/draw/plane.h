#pragma once

#include "clients/cli/draw/scene.h"
#include "solver/map/map.h"

namespace astar::cli {

struct Box {
  double left = kInfinity;
  double top = kInfinity;
  double right = -kInfinity;
  double bottom = -kInfinity;

  double width() const { return right - left; }
  double height() const { return bottom - top; }
  void include(Point point);
  bool contains(const Box& other) const;
};

// The part of a plane that a picture shows.
struct View {
  Point corner;      // top left
  double scale = 1;  // pixels per unit
  int width = 1;     // pixels
  int height = 1;

  Point pixel_of(Point point) const { return {(point.x - corner.x) * scale, (point.y - corner.y) * scale}; }
  Box box() const { return {corner.x, corner.y, corner.x + (width / scale), corner.y + (height / scale)}; }
};

// Grids can be drawn, and so can graphs with coordinates.
bool can_draw(const Map& map);

// A map laid flat, with y running down the page. A cell is one unit wide. The map must outlive it.
class Plane {
 public:
  explicit Plane(const Map& map);

  const Map& map() const { return *map_; }
  const Grid* grid() const { return std::get_if<Grid>(map_); }
  const Box& bounds() const { return bounds_; }
  Point position(NodeId node) const;
  Box extent(const Scene& scene) const;
  // On average over the map.
  double nodes_per_pixel(const View& view) const;

  // Shows `subject` and its surroundings, or all of a map that fits, in at most this many pixels. A cell
  // takes a whole number of pixels, up to `max_cell_pixels`, or else a part of one.
  View view(const Box& subject, int width, int height, int max_cell_pixels) const;

 private:
  const Map* map_;
  double x_stretch_ = 1;  // a degree of longitude is shorter than one of latitude
  Box bounds_;
};

}  // namespace astar::cli
