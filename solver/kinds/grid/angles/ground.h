#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "solver/kinds/grid/angles/geometry.h"
#include "solver/kinds/grid/bit_rows.h"
#include "solver/map/edit.h"

namespace astar::angles {

// Where an agent may be, as open squares of the lattice and open lanes along its lines.
//
// For a point the squares are the cells. For a body the lattice points are the cells' centres, and a square
// or a lane is open if the body fits at each of its points, since it then fits all the way between them. A
// passage that is just wide enough is a lane between two closed squares.
class Ground {
 public:
  // The most cells along either side of a notch.
  static constexpr int kLongestNotch = 8;

  // Behind a corner of a stair, a wall soon crosses the way. A line that passes the corner with less than
  // `height` of rise in `length` along the face meets that wall, and cannot go on to any other corner.
  struct Notch {
    int length = 0;
    int height = 0;
  };

  // The end of a walk along a lattice line.
  struct Stop {
    int x;
    int y;
    bool is_wanted;
  };

  // `cells` are those where the agent fits.
  Ground(BitRows cells, int width, int height, bool is_for_body);

  int width() const { return width_; }
  int height() const { return height_; }
  bool is_for_body() const { return is_for_body_; }
  std::size_t bytes() const { return cells_.bytes() + squares_.bytes() + (2 * corners_[0].bytes()); }

  // Asks again whether the agent fits(x, y) in each cell of an area inside the grid.
  void refresh(const Rectangle& area, const auto& fits) {
    for (int y = area.y; y < area.y + area.height; ++y) {
      for (int x = area.x; x < area.x + area.width; ++x) cells_.set(x, y, fits(x, y));
    }
    derive(area);
  }

  const BitRows& squares() const { return is_for_body_ ? squares_ : cells_; }
  // The corners that a line into this quadrant can pass.
  const BitRows& corners(Quadrant quadrant) const { return corners_[(quadrant ^ (quadrant >> 1U)) & 1U]; }
  bool is_corner(int x, int y) const { return corners_[0].test(x, y) || corners_[1].test(x, y); }
  // For a corner: a bit for each quadrant in which a wall comes to a point there. Only a body finds several.
  unsigned walls_at(NodeId corner) const {
    return is_for_body_ ? walls_beside_body(corner) : open_quadrants(x_of(corner), y_of(corner)) ^ 0xFU;
  }
  Quadrant wall_at(NodeId corner) const { return std::countr_zero(walls_at(corner)); }
  // Whether two walls touch at this point, and nothing may pass it.
  bool is_pinch(int x, int y) const {
    const unsigned open = open_quadrants(x, y);
    return !is_for_body_ && (open == 0b1001U || open == 0b0110U);
  }

  Notch notch_at(NodeId corner, Flank flank) const;
  // Whether a line that passes a corner with this heading ends in a notch.
  bool leads_into_notch(NodeId corner, Spot heading) const;
  // Whether the agent can go straight from one spot where it may be to another.
  bool sees(Spot from, Spot to) const;

  // Follows a lattice line, up to the first lattice point that `is_wanted(x, y)` or for as long as it is
  // open.
  Stop walk(Spot from, int dx, int dy, const auto& is_wanted) const {
    int x = dx < 0 ? ceiling_of(from.x) : floor_of(from.x);
    int y = dy < 0 ? ceiling_of(from.y) : floor_of(from.y);
    while (has_lane(x + std::min(dx, 0), y + std::min(dy, 0), dx != 0)) {
      x += dx;
      y += dy;
      if (is_wanted(x, y)) return {x, y, true};
      if (is_pinch(x, y)) break;
    }
    return {x, y, false};
  }

 private:
  // The cells of a row from x on, for 56 bits at least.
  std::uint64_t cells_from(int x, int y) const {
    return BitRows::word_at(cells_.row(y) + (x >> 3)) >> (x & 7);
  }
  unsigned open_quadrants(int x, int y) const {
    return (cells_from(x - 1, y - 1) & 3U) | ((cells_from(x - 1, y) & 3U) << 2U);
  }
  // From a lattice point to the next one on the right, or below.
  bool has_lane(int x, int y, bool along_x) const {
    if (is_for_body_) return cells_.test(x, y) && (along_x ? cells_.test(x + 1, y) : cells_.test(x, y + 1));
    return cells_.test(x, y) || (along_x ? cells_.test(x, y - 1) : cells_.test(x - 1, y));
  }
  unsigned walls_beside_body(NodeId corner) const;
  bool sees_across_squares(Spot upper, Spot lower) const;
  void derive(const Rectangle& changed);

  int width_;
  int height_;
  bool is_for_body_;
  BitRows cells_;
  BitRows squares_;  // for a body
  // With a wall to the upper right or lower left, and with one in another quadrant.
  std::array<BitRows, 2> corners_;
};

}  // namespace astar::angles
