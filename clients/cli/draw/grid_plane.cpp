#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "clients/cli/draw/plane.h"
#include "solver/kinds/grid/grid.h"

namespace astar::cli {
namespace {

// A pixel that covers more cells than this each way looks at only some of them.
constexpr int kSamplesPerSide = 12;

struct Sample {
  double wall_share = 1;
  double cost = 0;  // the mean of the open cells
  bool operator==(const Sample&) const = default;
};

// The cells that each column or row of pixels looks at, `samples` of them each.
std::vector<int> sampled_cells(double corner, double scale, int pixels, int samples, int size) {
  std::vector<int> cells;
  for (int pixel = 0; pixel < pixels; ++pixel) {
    for (int sample = 0; sample < samples; ++sample)
      cells.push_back(
          std::min(size - 1, static_cast<int>(corner + ((pixel + ((sample + 0.5) / samples)) / scale))));
  }
  return cells;
}

Sample sample_of(const Grid& grid, std::span<const int> xs, std::span<const int> ys) {
  int open = 0;
  double total = 0;
  for (const int y : ys) {
    for (const int x : xs) {
      const double cost = grid.cost(cell_at(x, y));
      if (cost == kInfinity) continue;
      ++open;
      total += cost;
    }
  }
  return {1 - (open / static_cast<double>(xs.size() * ys.size())), open == 0 ? 0 : total / open};
}

// Costs are shaded by ratio, and nine times the lowest is the darkest: the range of a text grid's digits.
Pixel shade(const Sample& sample, double lowest) {
  const double dearness =
      sample.cost > lowest ? std::min(1.0, std::log(sample.cost / lowest) / std::log(9)) : 0;
  const Ink open_ink = dearness > 0.1 ? Ink::rough : Ink::floor;
  return {mix(mix(palette::kFloor, palette::kRough, dearness), palette::kWall, sample.wall_share),
          sample.wall_share >= 0.5 ? Ink::wall : open_ink};
}

class GridPlane final : public Plane {
 public:
  explicit GridPlane(const Grid& grid) : Plane(grid), grid_(grid) {
    bounds_ = {0, 0, static_cast<double>(grid.width()), static_cast<double>(grid.height())};
  }

  bool is_tiled() const override { return true; }
  Point position(NodeId cell) const override { return {x_of(cell) + 0.5, y_of(cell) + 0.5}; }
  Point position_between_nodes(Point point, bool is_in_world) const override {
    const Point cells = is_in_world ? grid_.in_cells(point) : point;
    return {cells.x + 0.5, cells.y + 0.5};
  }

  void paint_map(Canvas& canvas, const View& view, double /*path_width*/) const override {
    const int samples = std::min(kSamplesPerSide, static_cast<int>(std::ceil(1 / view.scale)));
    const auto xs = sampled_cells(view.corner.x, view.scale, view.width, samples, grid_.width());
    const auto ys = sampled_cells(view.corner.y, view.scale, view.height, samples, grid_.height());
    const auto under = [&](std::span<const int> cells, std::size_t pixel) {
      return cells.subspan(pixel * samples, samples);
    };
    // Most pixels are like the one above or before them.
    Sample last;
    Pixel pixel = shade(last, grid_.lowest_cost());
    for (int y = 0; y < view.height; ++y) {
      if (y > 0 && std::ranges::equal(under(ys, y), under(ys, y - 1))) {
        std::copy_n(&canvas.at(0, y - 1), view.width, &canvas.at(0, y));
        continue;
      }
      for (int x = 0; x < view.width; ++x) {
        if (x == 0 || samples > 1 || xs[x] != xs[x - 1]) {
          const Sample sample = sample_of(grid_, under(xs, x), under(ys, y));
          if (sample != last) pixel = shade(last = sample, grid_.lowest_cost());
        }
        canvas.at(x, y) = pixel;
      }
    }
  }

  // From the last to the first, and each pixel only once, so that it is tinted over the bare ground.
  void paint_search(Canvas& canvas, const View& view, double /*path_width*/,
                    const Scene& scene) const override {
    const int side = std::max(1, static_cast<int>(view.scale));
    std::vector<bool> is_tinted(static_cast<std::size_t>(canvas.width()) * canvas.height());
    const auto tint_cell = [&](NodeId cell, Pixel tint) {
      const Point centre = view.pixel_of(position(cell));
      const auto left = static_cast<int>(std::floor(centre.x - ((side - 1) / 2.0)));
      const auto top = static_cast<int>(std::floor(centre.y - ((side - 1) / 2.0)));
      if (!canvas.contains(left, top) || !canvas.contains(left + side - 1, top + side - 1)) return;
      auto done = is_tinted[(static_cast<std::size_t>(top) * canvas.width()) + left];
      if (done) return;
      done = true;
      const Pixel ground = canvas.at(left, top);
      const Pixel pixel = {tinted(ground.colour, tint.colour),
                           ground.ink == Ink::wall ? Ink::wall : tint.ink};
      for (int y = top; y < top + side; ++y) std::fill_n(&canvas.at(left, y), side, pixel);
    };
    scene.for_each_tint(tint_cell);
  }

 private:
  const Grid& grid_;
};

}  // namespace

Pixel ground_pixel(double wall_share, double cost, double lowest_cost) {
  return shade({wall_share, cost}, lowest_cost);
}

std::unique_ptr<Plane> make_grid_plane(const Grid& map) { return std::make_unique<GridPlane>(map); }

}  // namespace astar::cli
