// The exact distance transform of Meijster, Roerdink and Hesselink (2000): distances along columns first, and
// then for each row the lower envelope of their parabolas.
#include "solver/kinds/grid/clearance.h"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace astar {
namespace {

// For each cell of `area`, the steps to the nearest wall in its column there, or `far` if that is less.
std::vector<std::uint16_t> column_gaps(const Grid& grid, const Rectangle& area, int margin, int far) {
  const std::size_t width = area.width;
  std::vector<std::uint16_t> gaps(width * area.height);
  for (int row = 0; row < area.height; ++row) {
    const int y = area.y + row;
    std::uint16_t* gap = &gaps[row * width];
    for (int x = area.x; x < area.x + area.width; ++x, ++gap) {
      const bool is_wall = !grid.is_open(x, y) && x < grid.width() - margin && y < grid.height() - margin;
      *gap = is_wall ? 0 : std::min(row == 0 ? far : *(gap - width) + 1, far);
    }
  }
  for (std::size_t at = gaps.size() - width; at-- > 0;)
    gaps[at] = std::min<int>(gaps[at], gaps[at + width] + 1);
  return gaps;
}

class LowerEnvelope {
 public:
  // Of the walls that are less than `far` from the row.
  void assign(std::span<const std::uint16_t> gaps, int far) {
    parabolas_.clear();
    current_ = 0;
    for (std::int64_t x = 0; x < std::ssize(gaps); ++x) {
      if (gaps[x] >= far) continue;
      Parabola next{x, std::int64_t{gaps[x]} * gaps[x], 0};
      while (!parabolas_.empty() &&
             next.at(parabolas_.back().from) < parabolas_.back().at(parabolas_.back().from))
        parabolas_.pop_back();
      if (!parabolas_.empty()) {
        const Parabola& last = parabolas_.back();
        next.from = 1 + ((next.at(0) - last.at(0)) / (2 * (x - last.x)));
      }
      parabolas_.push_back(next);
    }
  }

  // For columns in rising order.
  double distance_at(std::int64_t x) {
    if (parabolas_.empty()) return kInfinity;
    while (current_ + 1 < parabolas_.size() && parabolas_[current_ + 1].from <= x) ++current_;
    return std::sqrt(static_cast<double>(parabolas_[current_].at(x)));
  }

 private:
  struct Parabola {
    std::int64_t x;
    std::int64_t height;
    std::int64_t from;  // the first column where it is the lowest

    std::int64_t at(std::int64_t column) const { return ((column - x) * (column - x)) + height; }
  };

  std::vector<Parabola> parabolas_;
  std::size_t current_ = 0;
};

}  // namespace

void Inflation::paint(const Grid& grid, const Rectangle& area, Grid& inflated) const {
  const Rectangle seen = grid.clip(area.grown(reach()));
  const std::vector<std::uint16_t> gaps = column_gaps(grid, seen, margin, reach() + 1);
  LowerEnvelope walls;
  inflated.paint(area, [&](int y, std::span<double> costs) {
    walls.assign(std::span(gaps).subspan(static_cast<std::size_t>(y - seen.y) * seen.width, seen.width),
                 reach() + 1);
    for (int x = area.x; x < area.x + area.width; ++x) {
      const double share = std::max(1 - (walls.distance_at(x - seen.x) / radius), 0.0);
      costs[x - area.x] = grid.cost(cell_at(x, y)) + (cost * share);
    }
  });
}

}  // namespace astar
