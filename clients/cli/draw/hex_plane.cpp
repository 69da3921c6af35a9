#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "clients/cli/draw/plane.h"
#include "solver/kinds/hex/hex_grid.h"

namespace astar::cli {
namespace {

// A hex is two units each way, so that a shove of half a cell is a whole character of a terminal.
class HexPlane final : public Plane {
 public:
  explicit HexPlane(const HexGrid& hexes) : Plane(hexes), hexes_(hexes), layout_(hexes.layout()) {
    const Point spare = turned({1, 0});
    bounds_ = {0, 0, (2 * hexes.cells().width()) + spare.x, (2 * hexes.cells().height()) + spare.y};
  }

  bool is_tiled() const override { return true; }
  double tile_side() const override { return 2; }
  Point position(NodeId cell) const override {
    return turned({(2 * layout_.along(cell)) + 1, (2.0 * layout_.line_of(cell)) + 1});
  }

  void paint_map(Canvas& canvas, const View& view, double /*path_width*/) const override {
    constexpr int kMostSamples = 6;
    constexpr double kLeastScaleForEdges = 4;
    const int samples = std::min(kMostSamples, static_cast<int>(std::ceil(0.5 / view.scale)));
    for (int y = 0; y < view.height; ++y) {
      for (int x = 0; x < view.width; ++x) {
        Pixel& pixel = canvas.at(x, y) = ground_under(view, x, y, samples);
        const auto differs = [&](int dx, int dy) {
          return cell_under(view, x + 0.5, y + 0.5) != cell_under(view, x + dx + 0.5, y + dy + 0.5);
        };
        if (view.scale >= kLeastScaleForEdges && (differs(1, 0) || differs(0, 1)))
          pixel.colour = mix(pixel.colour, palette::kWall, 0.3);
      }
    }
  }

  // Each pixel only once, so that it is tinted over the bare ground.
  void paint_search(Canvas& canvas, const View& view, double /*path_width*/,
                    const Scene& scene) const override {
    const auto reach = static_cast<int>(1.5 * view.scale);
    std::vector<bool> is_tinted(static_cast<std::size_t>(canvas.width()) * canvas.height());
    const auto tint_cell = [&](NodeId cell, Pixel tint) {
      const Point centre = view.pixel_of(position(cell));
      const auto left = static_cast<int>(std::floor(centre.x)) - reach;
      const auto top = static_cast<int>(std::floor(centre.y)) - reach;
      for (int y = top; y <= top + (2 * reach); ++y) {
        for (int x = left; x <= left + (2 * reach); ++x) {
          if (!canvas.contains(x, y) || (reach > 0 && cell_under(view, x + 0.5, y + 0.5) != cell)) continue;
          auto done = is_tinted[(static_cast<std::size_t>(y) * canvas.width()) + x];
          Pixel& pixel = canvas.at(x, y);
          if (!done)
            pixel = {tinted(pixel.colour, tint.colour), pixel.ink == Ink::wall ? Ink::wall : tint.ink};
          done = true;
        }
      }
    };
    scene.for_each_tint(tint_cell);
  }

 private:
  // Between x and y, and along and across the lines.
  Point turned(Point point) const { return layout_.in_rows() ? point : Point{point.y, point.x}; }

  // The hex with the nearest centre, or kNoNode off the map.
  NodeId cell_under(const View& view, double x, double y) const {
    const Point at = turned({view.corner.x + (x / view.scale), view.corner.y + (y / view.scale)});
    const Point cells = {(at.x - 1) / 2, (at.y - 1) / 2};
    const auto before = static_cast<int>(std::floor(cells.y));
    std::pair nearest(kInfinity, kNoNode);
    for (const int line : {before, before + 1}) {
      const double along = cells.x - (0.5 * layout_.shove(line));
      const double place = std::floor(along + 0.5);
      const double squared =
          ((along - place) * (along - place)) + (0.75 * (cells.y - line) * (cells.y - line));
      const Point cell = turned({place, 1.0 * line});
      const auto column = static_cast<int>(cell.x);
      const auto row = static_cast<int>(cell.y);
      nearest =
          std::min(nearest, {squared, hexes_.cells().contains(column, row) ? cell_at(column, row) : kNoNode});
    }
    return nearest.second;
  }

  Pixel ground_under(const View& view, int x, int y, int samples) const {
    int inside = 0;
    int open = 0;
    double total = 0;
    for (int down = 0; down < samples; ++down) {
      for (int across = 0; across < samples; ++across) {
        const NodeId cell = cell_under(view, x + ((across + 0.5) / samples), y + ((down + 0.5) / samples));
        inside += static_cast<int>(cell != kNoNode);
        if (cell == kNoNode || !hexes_.is_open(cell)) continue;
        ++open;
        total += hexes_.cost(cell);
      }
    }
    if (inside == 0) return {palette::kWhite};
    return ground_pixel(1 - (1.0 * open / inside), total / std::max(open, 1), hexes_.lowest_cost());
  }

  const HexGrid& hexes_;
  HexLayout layout_;
};

}  // namespace

std::unique_ptr<Plane> make_hex_plane(const HexGrid& map) { return std::make_unique<HexPlane>(map); }

}  // namespace astar::cli
