#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tests/solver/reference.h"

namespace astar::reference {

// A textbook visibility graph: every corner is tried against every other, and every line against every wall.
// Places must be whole eighths of a cell.
class PlainAngles {
 public:
  // For a point if `side` is 0, and otherwise for a square of that side, placed by its top-left cell.
  PlainAngles(const PlainGrid& grid, int side);

  bool is_usable(Point place) const;
  double distance(Point start, Point goal) const;
  // Infinite if the line meets a wall.
  double walk(std::span<const Point> line) const;

 private:
  struct Eighths {
    std::int64_t x;
    std::int64_t y;
    bool operator==(const Eighths&) const = default;
  };

  // Without its border.
  struct Block {
    Eighths low;
    Eighths high;
  };

  static Eighths eighths(Point place);
  static double length(Eighths from, Eighths to);
  void add_corners(const PlainGrid& grid, int x, int y);
  bool sees(Eighths from, Eighths to) const;

  std::vector<Block> blocks_;
  std::vector<Eighths> pinches_;
  std::vector<Eighths> corners_;
  std::vector<std::vector<Network::Step>> steps_;
};

}  // namespace astar::reference
