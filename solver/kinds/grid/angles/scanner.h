#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "solver/kinds/grid/angles/ground.h"

namespace astar::angles {

// Finds the corners that can be seen from a spot, and passed at a tangent, by casting shadows from row to
// row. It stops at the first of several corners in line, since a path can go on from there. So the wedges of
// light exclude their own edges, and none slips between walls that touch. This is working memory for one
// thread.
class Scanner {
 public:
  // The directions that bound a scan, without their signs.
  struct Wedge {
    Spot flatter = {kOne, 0};
    Spot steeper = {0, kOne};
  };

  // Lit ground in one row: what lies strictly between the rays, in the squares from `first` to `last`.
  struct Strip {
    const Ray& left;
    const Ray& right;
    int y;
    int first;
    int last;
  };

  // Calls on_corner(NodeId) for each corner strictly inside the wedge, and on_strip(Strip) for all that is
  // lit.
  void scan(const Ground& ground, Spot origin, Quadrant quadrant, const Wedge& wedge, const auto& on_corner,
            const auto& on_strip);
  // Appends the corners all round a spot.
  void look_around(const Ground& ground, Spot origin, std::vector<NodeId>& corners);
  // Appends those in a quadrant of a corner, and on its two axes. Returns a box round all that is lit.
  Box look_into(const Ground& ground, NodeId corner, Quadrant quadrant, std::vector<NodeId>& corners);

  // About what all its scans have taken, in expansions of A*.
  std::uint64_t effort() const { return effort_; }

 private:
  // A wedge that has entered a run of open squares, and is about to leave its row at the lattice line `y`.
  struct Beam {
    Ray left;
    Ray right;
    int y;
    int run_begin;
    int run_end;
  };

  Box look_along(const Ground& ground, Spot origin, int dx, int dy, std::vector<NodeId>& corners);

  std::vector<Beam> beams_;
  std::uint64_t effort_ = 0;
};

void Scanner::scan(const Ground& ground, Spot origin, Quadrant quadrant, const Wedge& wedge,
                   const auto& on_corner, const auto& on_strip) {
  const BitRows& squares = ground.squares();
  const int width = ground.width();
  const int step = sign_y(quadrant);
  const int ahead = step > 0 ? 0 : -1;  // from a lattice line to the row that follows it
  const int first_x = square_ahead(origin.x, sign_x(quadrant));
  const int first_y = square_ahead(origin.y, step);
  if (!squares.test(first_x, first_y)) return;
  const auto offset_of = [&](int x, int y) {
    return Spot{(x * kOne) - origin.x, std::abs((y * kOne) - origin.y)};
  };
  const auto ray_along = [&](Spot it) {
    return Ray(origin.x, {it.x * sign_x(quadrant), it.y}, offset_of(0, first_y + step - ahead).y);
  };
  const bool is_rightward = sign_x(quadrant) > 0;
  beams_.clear();
  beams_.push_back({ray_along(is_rightward ? wedge.steeper : wedge.flatter),
                    ray_along(is_rightward ? wedge.flatter : wedge.steeper), first_y + step - ahead,
                    BitRows::run_begin(squares.row(first_y), first_x, 0),
                    BitRows::next_clear(squares.row(first_y), first_x, width)});
  while (!beams_.empty()) {
    Beam beam = beams_.back();
    beams_.pop_back();
    Ray& left = beam.left;
    Ray& right = beam.right;
    on_strip(Strip{left, right, beam.y - step + ahead,
                   std::max(std::min(left.least_square(), left.least_square(-1)), beam.run_begin),
                   std::min(std::max(right.greatest_square(), right.greatest_square(-1)), beam.run_end - 1)});

    // Most rows have no wall near the wedge.
    int first = 0;
    int last = 0;
    for (const bool is_clear =
             (left.least_square() >= beam.run_begin) & (right.greatest_square() < beam.run_end);
         ; ++effort_) {
      first = std::max(std::min(left.least_square(), left.least_square(1)), -1);
      last = std::min(std::max(right.greatest_square(), right.greatest_square(1)), width);
      if (!is_clear || BitRows::next_clear(squares.row(beam.y + ahead), first, last) <= last) break;
      on_strip(Strip{left, right, beam.y + ahead, first, last});
      left.advance();
      right.advance();
      beam.y += step;
      beam.run_begin = first;
      beam.run_end = last + 1;
    }

    effort_ += 4;
    const int y = beam.y;
    const auto side = [&](const Ray& ray, int x) { return ray.side(x, offset_of(x, y)); };
    const int low = std::max(left.least_square(), beam.run_begin);
    const int high = std::min(right.greatest_square(), beam.run_end);
    const std::uint8_t* corners = ground.corners(quadrant).row(y);
    for (int x = low; x <= high && (x = BitRows::next_set(corners, x, high)) <= high; ++x) {
      if ((side(left, x) > 0) & (side(right, x) < 0)) on_corner(cell_at(x, y));
    }

    // Each run that follows takes the light that falls where it adjoins this one.
    const std::uint8_t* row = squares.row(y + ahead);
    const int last_square = std::min(high, beam.run_end - 1);
    for (int x = low; x <= last_square && (x = BitRows::next_set(row, x, last_square)) <= last_square;) {
      const int run_begin = BitRows::run_begin(row, x, first);
      const int run_end = x = BitRows::next_clear(row, x, last);
      const int from = std::max(beam.run_begin, run_begin);
      const int to = std::min(beam.run_end, run_end);
      if ((side(right, from) >= 0) | (side(left, to) <= 0)) continue;
      Beam& next = beams_.emplace_back(Beam{side(left, from) > 0 ? Ray(offset_of(from, y), from) : left,
                                            side(right, to) < 0 ? Ray(offset_of(to, y), to) : right, y + step,
                                            run_begin, run_end});
      next.left.advance();
      next.right.advance();
    }
  }
}

}  // namespace astar::angles
