#include "solver/kinds/grid/angles/ground.h"

#include <cstring>
#include <utility>

namespace astar::angles {

Ground::Ground(BitRows cells, int width, int height, bool is_for_body)
    : width_(width),
      height_(height),
      is_for_body_(is_for_body),
      cells_(std::move(cells)),
      corners_{BitRows(width, height), BitRows(width, height)} {
  if (is_for_body) squares_ = BitRows(width, height);
  derive({0, 0, width, height});
}

// No corner of a point's ground lies on the map's edge, so every corner has the number of a cell.
void Ground::derive(const Rectangle& changed) {
  constexpr int kBytesAtOnce = 6;
  const Rectangle area = changed.grown(1);
  for (int y = std::max(area.y, 0); y < std::min(area.y + area.height, height_); ++y) {
    for (int x = std::max(area.x, 0) & ~7; x < std::min(area.x + area.width, width_); x += 8 * kBytesAtOnce) {
      const auto open = [&](int dx, int dy) { return cells_from(x - 1, y + dy) >> (1 + dx); };
      const auto write = [&](BitRows& rows, std::uint64_t bits) {
        std::memcpy(rows.row(y) + (x / 8), &bits, kBytesAtOnce);
      };
      if (is_for_body_) {
        const auto wall = [&](int dx, int dy) {
          return open(0, 0) & open(dx, 0) & open(0, dy) & ~open(dx, dy);
        };
        write(squares_, open(0, 0) & open(1, 0) & open(0, 1) & open(1, 1));
        write(corners_[0], wall(1, -1) | wall(-1, 1));
        write(corners_[1], wall(-1, -1) | wall(1, 1));
      } else {
        write(corners_[0], open(-1, -1) & open(0, 0) & (open(0, -1) ^ open(-1, 0)));
        write(corners_[1], open(0, -1) & open(-1, 0) & (open(-1, -1) ^ open(0, 0)));
      }
    }
  }
}

unsigned Ground::walls_beside_body(NodeId corner) const {
  const auto open = [&](int dx, int dy) { return cells_.test(x_of(corner) + dx, y_of(corner) + dy); };
  unsigned walls = 0;
  for (Quadrant quadrant = 0; quadrant < kQuadrants; ++quadrant) {
    const int dx = sign_x(quadrant);
    const int dy = sign_y(quadrant);
    walls |= static_cast<unsigned>(open(dx, 0) && open(0, dy) && !open(dx, dy)) << quadrant;
  }
  return walls;
}

Ground::Notch Ground::notch_at(NodeId corner, Flank flank) const {
  const auto open = [&](int along, int away) {
    const int dx = flank.along_x ? along : away;
    const int dy = flank.along_x ? away : along;
    return cells_.test(x_of(corner) + (sign_x(flank.quadrant) > 0 ? dx : -1 - dx),
                       y_of(corner) + (sign_y(flank.quadrant) > 0 ? dy : -1 - dy));
  };
  int length = 1;
  for (; open(length, 0); ++length) {
    if (length == kLongestNotch || open(length, -1)) return {};
  }
  const auto is_like_the_first = [&](int away) {
    int along = 0;
    while (along <= length && open(along, away)) ++along;
    return along == length;
  };
  int height = 1;
  while (height < kLongestNotch && is_like_the_first(height)) ++height;
  return {length, height};
}

// A body could leave a notch by a lane.
bool Ground::leads_into_notch(NodeId corner, Spot heading) const {
  if (is_for_body_) return false;
  const Flank flank = Flank::towards(wall_at(corner), heading);
  const std::int64_t along = std::abs(flank.along_x ? heading.x : heading.y);
  const std::int64_t away = std::abs(flank.along_x ? heading.y : heading.x);
  const Notch notch = notch_at(corner, flank);
  return away * notch.length < along * notch.height;
}

bool Ground::sees(Spot from, Spot to) const {
  if (from == to) return true;
  if (std::pair(to.y, to.x) < std::pair(from.y, from.x)) std::swap(from, to);
  const bool is_level = from.y == to.y && is_whole(from.y);
  if (!is_level && !(from.x == to.x && is_whole(from.x))) return sees_across_squares(from, to);
  const auto has_arrived = [&](int x, int y) { return x * kOne >= to.x && y * kOne >= to.y; };
  return walk(from, is_level ? 1 : 0, is_level ? 0 : 1, has_arrived).is_wanted;
}

bool Ground::sees_across_squares(Spot upper, Spot lower) const {
  const BitRows& open = squares();
  const auto are_open = [&](int y, int x, int other_x) {
    const int last = std::max(x, other_x);
    return BitRows::next_clear(open.row(y), std::min(x, other_x), last) > last;
  };
  const int sign = lower.x < upper.x ? -1 : 1;
  int entry = square_ahead(upper.x, sign);
  int y = floor_of(upper.y);
  for (Ray ray(upper.x, lower - upper, ((y + 1) * kOne) - upper.y); (y + 1) * kOne < lower.y;
       ++y, ray.advance()) {
    const int nearest = ray.greatest_square();
    const std::int64_t side = ray.side(nearest, Spot{nearest * kOne, (y + 1) * kOne} - upper);
    const bool is_on_point = side == 0;
    const int exit = nearest - static_cast<int>(side > 0 || (is_on_point && sign > 0));
    if (!are_open(y, entry, exit)) return false;
    entry = is_on_point ? exit + sign : exit;
    if (is_on_point && is_pinch(nearest, y + 1)) return false;
  }
  return are_open(y, entry, square_ahead(lower.x, -sign));
}

}  // namespace astar::angles
