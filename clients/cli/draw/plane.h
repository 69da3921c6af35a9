#pragma once

#include <memory>
#include <vector>

#include "clients/cli/draw/canvas.h"
#include "clients/cli/draw/scene.h"
#include "solver/kinds/hex/hex_grid.h"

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

// A map laid flat, with y running down the page, and how it is painted. Each kind of map has its own.
class Plane {
 public:
  // Null for a map whose nodes have no positions, or that is not flat. The map must outlive the result.
  static std::unique_ptr<Plane> of(const Map& map);
  virtual ~Plane() = default;

  const Map& map() const { return map_; }
  const Box& bounds() const { return bounds_; }
  // Whether its nodes are tiles that fill the bounds. If not, they are points joined by
  // lines.
  virtual bool is_tiled() const = 0;
  // In units, each way.
  virtual double tile_side() const { return 1; }
  virtual Point position(NodeId node) const = 0;
  // The same for a point of a path's line.
  virtual Point position_between_nodes(Point point, bool /*is_in_world*/) const { return point; }
  std::vector<Point> line_of(const Scene& scene) const;
  Box extent(const Scene& scene) const;
  // On average over the map.
  double nodes_per_pixel(const View& view) const;

  // Shows `subject` and its surroundings, or all of a map that fits, in at most this many pixels. A tile
  // takes a whole number of pixels, up to `max_tile_pixels`, or else a part of one.
  View view(const Box& subject, int width, int height, int max_tile_pixels) const;

  // `path_width` is in pixels; with 0, every line is crisp and one pixel wide.
  virtual void paint_map(Canvas& canvas, const View& view, double path_width) const = 0;
  // The expanded nodes and the frontier.
  virtual void paint_search(Canvas& canvas, const View& view, double path_width,
                            const Scene& scene) const = 0;

 protected:
  explicit Plane(const Map& map) : map_(map) {}

  const Map& map_;
  Box bounds_;
};

// The colour of cells of which this share are walls, and the rest have this mean cost.
Pixel ground_pixel(double wall_share, double cost, double lowest_cost);

std::unique_ptr<Plane> make_grid_plane(const Grid& map);
std::unique_ptr<Plane> make_hex_plane(const HexGrid& map);
std::unique_ptr<Plane> make_graph_plane(const Map& map);

}  // namespace astar::cli
