#pragma once

// Exact geometry on the lattice whose points are where a path can bend. A lattice point is numbered as a cell
// is, and is the top-left corner of the square with the same number.

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "solver/kinds/grid/cell.h"
#include "solver/portable/compiler.h"

namespace astar::angles {

// Ends are rounded to 2^-30 of a cell, and from there on every decision is exact. A grid has at most 2^28
// cells, so the cross product of an offset in these units with one in whole cells fits 64 bits.
inline constexpr int kFractionBits = 30;
inline constexpr std::int64_t kOne = std::int64_t{1} << kFractionBits;

constexpr int floor_of(std::int64_t units) { return static_cast<int>(units >> kFractionBits); }
constexpr int ceiling_of(std::int64_t units) { return floor_of(units + kOne - 1); }
constexpr bool is_whole(std::int64_t units) { return (units & (kOne - 1)) == 0; }
// The square that is entered first from a coordinate, going the way of `sign`.
constexpr int square_ahead(std::int64_t units, int sign) {
  return sign < 0 ? ceiling_of(units) - 1 : floor_of(units);
}

// A position, or an offset, in those units.
struct Spot {
  std::int64_t x = 0;
  std::int64_t y = 0;

  static Spot at(NodeId point) { return {x_of(point) * kOne, y_of(point) * kOne}; }
  static Spot nearest(Point point) { return {std::llround(point.x * kOne), std::llround(point.y * kOne)}; }
  Spot operator-(Spot other) const { return {x - other.x, y - other.y}; }
  bool operator==(const Spot&) const = default;
};

inline Point point_at(NodeId point) { return {1.0 * x_of(point), 1.0 * y_of(point)}; }
inline double length_of(double dx, double dy) { return std::sqrt((dx * dx) + (dy * dy)); }
inline double distance(Point from, Point to) { return length_of(to.x - from.x, to.y - from.y); }

// The cross product, right whenever it is known to be small, however large its two terms are.
constexpr std::int64_t small_cross(Spot a, Spot b) {
  const auto word = [](std::int64_t number) { return static_cast<std::uint64_t>(number); };
  return static_cast<std::int64_t>((word(a.x) * word(b.y)) - (word(a.y) * word(b.x)));
}

inline bool are_parallel(Spot a, Spot b) {
  const auto real = [](std::int64_t number) { return static_cast<double>(number); };
  return small_cross(a, b) == 0 && std::abs((real(a.x) * real(b.y)) - (real(a.y) * real(b.x))) < 0x1p60;
}

// Bit 0 is set for those to the right, and bit 1 for those below.
using Quadrant = unsigned;
inline constexpr Quadrant kQuadrants = 4;
constexpr int sign_x(Quadrant quadrant) { return (quadrant & 1U) != 0 ? 1 : -1; }
constexpr int sign_y(Quadrant quadrant) { return (quadrant & 2U) != 0 ? 1 : -1; }

// One of the two quadrants about a corner that a line can pass it into. It lies along one face of the wall.
struct Flank {
  Quadrant quadrant;
  bool along_x;  // that face

  static Flank of(Quadrant wall, bool along_x) { return {wall ^ (along_x ? 2U : 1U), along_x}; }
  // The one that holds an offset, if the offset is tangent to the wall at all.
  static Flank towards(Quadrant wall, Spot offset) { return of(wall, of(wall, true).holds(offset)); }
  bool holds(Spot offset) const {
    return (offset.x * sign_x(quadrant) >= 0) & (offset.y * sign_y(quadrant) >= 0);
  }
  // Whether a path that comes in with `heading` is taut if it goes on to a point at dx, dy in the flank: it
  // must keep straight on, or bend round the wall.
  bool is_taut(Spot heading, int dx, int dy) const {
    const std::int64_t steeper = (std::abs(dy) * std::abs(heading.x)) - (std::abs(dx) * std::abs(heading.y));
    return (along_x ? steeper : -steeper) <= 0;
  }
};

// A line from some origin, as it crosses the lattice's rows one after another. It knows about where it is,
// and works out which side a point is on exactly when that is in doubt.
class Ray {
 public:
  // Offsets and depths are from the origin, with y never negative, whichever way the rows are taken.
  Ray(std::int64_t origin_x, Spot offset, std::int64_t depth)
      : offset_(offset),
        step_(step_of(offset)),
        x_((origin_x << (kBits - kFractionBits)) +
           to_fixed(slope_of(offset) * static_cast<double>(depth) / kOne)) {}
  // At a lattice point that it passes.
  Ray(Spot offset, int x) : offset_(offset), step_(step_of(offset)), x_(std::int64_t{x} << kBits) {}

  Spot offset() const { return offset_; }
  // It may go one row past the map's edge, and no further.
  void advance() { x_ += step_; }
  // The least and the greatest square that it may be in, this many rows on.
  int least_square(int rows = 0) const { return static_cast<int>((x_ + (rows * step_) - kDoubt) >> kBits); }
  int greatest_square(int rows = 0) const {
    return static_cast<int>((x_ + (rows * step_) + kDoubt) >> kBits);
  }
  // Above 0 if the lattice point at x, which has this offset, lies to its right. It is 0 for one on the ray.
  std::int64_t side(int x, Spot offset) const {
    const std::int64_t gap = (std::int64_t{x} << kBits) - x_;
    const std::int64_t cross = small_cross(offset, offset_);
    return ASTAR_UNPREDICTABLE(std::abs(gap) > kDoubt) ? gap : cross;
  }

 private:
  static constexpr int kBits = 40;
  // More than the rounding that all the rows of a map add up, and little enough to keep a cross product
  // small.
  static constexpr std::int64_t kDoubt = std::int64_t{1} << 18U;
  // A ray that is flatter is off any map within a row.
  static constexpr double kFar = 1 << 17U;

  static double slope_of(Spot offset) {
    return static_cast<double>(offset.x) / (static_cast<double>(offset.y) + 0x1p-80);
  }
  static std::int64_t to_fixed(double x) {
    return static_cast<std::int64_t>(std::clamp(x, -kFar, kFar) * 0x1p40);
  }
  static std::int64_t step_of(Spot offset) { return to_fixed(slope_of(offset)); }

  Spot offset_;
  std::int64_t step_;
  std::int64_t x_;
};

// Lattice points, with both bounds included. As constructed it has none.
struct Box {
  int left = INT32_MAX;
  int top = INT32_MAX;
  int right = INT32_MIN;
  int bottom = INT32_MIN;

  static Box around(NodeId point) { return {x_of(point), y_of(point), x_of(point), y_of(point)}; }
  Box grown(int margin) const { return {left - margin, top - margin, right + margin, bottom + margin}; }
  void include(const Box& other) {
    *this = {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
             std::max(bottom, other.bottom)};
  }
  bool meets(const Box& other) const {
    return (left <= other.right) & (other.left <= right) & (top <= other.bottom) & (other.top <= bottom);
  }
};

}  // namespace astar::angles
