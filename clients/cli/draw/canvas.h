#pragma once

#include <vector>

#include "clients/cli/draw/palette.h"
#include "solver/map/node.h"

namespace astar::cli {

struct Pixel {
  Colour colour = palette::kFloor;
  Ink ink = Ink::blank;
};

struct Pen {
  Pixel pixel;
  double width = 0;  // pixels; 0 for a crisp line one pixel wide
  double opacity = 1;
};

// Pixels, row by row from the top. Drawing is clipped to them.
class Canvas {
 public:
  Canvas(int width, int height);

  int width() const { return width_; }
  int height() const { return height_; }
  bool contains(int x, int y) const { return x >= 0 && y >= 0 && x < width_ && y < height_; }
  Pixel& at(int x, int y) { return pixels_[(static_cast<std::size_t>(y) * width_) + x]; }
  const Pixel& at(int x, int y) const { return pixels_[(static_cast<std::size_t>(y) * width_) + x]; }

  // With round ends, so a line of no length is a disc.
  void line(Point from, Point to, const Pen& pen);
  void square(Point centre, const Pen& pen);

 private:
  void blend(int x, int y, const Pen& pen, double coverage);
  void crisp_line(Point from, Point to, const Pen& pen);
  void smooth_line(Point from, Point to, const Pen& pen);

  int width_;
  int height_;
  std::vector<Pixel> pixels_;
};

}  // namespace astar::cli
