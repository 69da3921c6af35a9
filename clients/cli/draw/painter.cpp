#include "clients/cli/draw/painter.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

namespace astar::cli {
namespace {

// A pixel that covers more cells than this each way looks at only some of them.
constexpr int kSamplesPerSide = 12;

constexpr Pixel kFrontier = {palette::kFrontier, Ink::frontier};

// From 0 for the first node expanded to nearly 1 for the last.
double lateness(const Scene& scene, std::size_t turn) {
  return static_cast<double>(turn) / static_cast<double>(scene.expanded.size());
}

struct Ground {
  double wall_share = 1;
  double cost = 0;  // the mean of the open cells
  bool operator==(const Ground&) const = default;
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

Ground ground_under(const Grid& grid, std::span<const int> xs, std::span<const int> ys) {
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
Pixel shade(const Ground& ground, double lowest) {
  const double dearness =
      ground.cost > lowest ? std::min(1.0, std::log(ground.cost / lowest) / std::log(9)) : 0;
  const Ink open_ink = dearness > 0.1 ? Ink::rough : Ink::floor;
  return {mix(mix(palette::kFloor, palette::kRough, dearness), palette::kWall, ground.wall_share),
          ground.wall_share >= 0.5 ? Ink::wall : open_ink};
}

}  // namespace

Painter::Painter(const Plane& plane, const View& view, double path_width)
    : plane_(plane), view_(view), path_width_(path_width), backdrop_(view.width, view.height) {
  if (plane.grid() != nullptr) {
    paint_grid(*plane.grid());
  } else {
    paint_graph(std::get<Graph>(plane.map()));
  }
}

void Painter::paint_grid(const Grid& grid) {
  const int samples = std::min(kSamplesPerSide, static_cast<int>(std::ceil(1 / view_.scale)));
  const auto xs = sampled_cells(view_.corner.x, view_.scale, view_.width, samples, grid.width());
  const auto ys = sampled_cells(view_.corner.y, view_.scale, view_.height, samples, grid.height());
  const auto under = [&](std::span<const int> cells, std::size_t pixel) {
    return cells.subspan(pixel * samples, samples);
  };
  // Most pixels are like the one above or before them.
  Ground last;
  Pixel pixel = shade(last, grid.lowest_cost());
  for (int y = 0; y < view_.height; ++y) {
    if (y > 0 && std::ranges::equal(under(ys, y), under(ys, y - 1))) {
      std::copy_n(&backdrop_.at(0, y - 1), view_.width, &backdrop_.at(0, y));
      continue;
    }
    for (int x = 0; x < view_.width; ++x) {
      if (x == 0 || samples > 1 || xs[x] != xs[x - 1]) {
        const Ground ground = ground_under(grid, under(xs, x), under(ys, y));
        if (ground != last) pixel = shade(last = ground, grid.lowest_cost());
      }
      backdrop_.at(x, y) = pixel;
    }
  }
}

void Painter::paint_graph(const Graph& graph) {
  // The more crowded the view, the thinner and paler its arcs.
  const double spacing = 1 / std::sqrt(plane_.nodes_per_pixel(view_));
  arc_width_ = std::min(path_width_ / 2, std::max(0.6, spacing / 16));
  const double opacity = std::clamp(spacing * spacing / 12, 0.02, 0.6);
  const Pen pen = {{palette::kArc, Ink::floor}, arc_width_, opacity};
  for (NodeId tail = 0; tail < graph.node_count(); ++tail) {
    for_each_arc(plane_.map(), Moves::four, tail,
                 [&](NodeId head, double) { backdrop_.line(pixel_of(tail), pixel_of(head), pen); });
  }
}

// From the last to the first, and each pixel only once, so that it is tinted over the bare ground.
void Painter::explore_grid(Canvas& canvas, const Scene& scene) const {
  const int side = std::max(1, static_cast<int>(view_.scale));
  std::vector<bool> is_tinted(static_cast<std::size_t>(canvas.width()) * canvas.height());
  const auto tint_cell = [&](NodeId cell, Pixel tint) {
    const Point centre = pixel_of(cell);
    const auto left = static_cast<int>(std::floor(centre.x - ((side - 1) / 2.0)));
    const auto top = static_cast<int>(std::floor(centre.y - ((side - 1) / 2.0)));
    if (!canvas.contains(left, top) || !canvas.contains(left + side - 1, top + side - 1)) return;
    auto done = is_tinted[(static_cast<std::size_t>(top) * canvas.width()) + left];
    if (done) return;
    done = true;
    const Pixel ground = canvas.at(left, top);
    const Pixel pixel = {tinted(ground.colour, tint.colour), ground.ink == Ink::wall ? Ink::wall : tint.ink};
    for (int y = top; y < top + side; ++y) std::fill_n(&canvas.at(left, y), side, pixel);
  };
  for (const NodeId cell : scene.frontier) tint_cell(cell, kFrontier);
  for (std::size_t turn = scene.expanded.size(); turn-- > 0;) {
    tint_cell(scene.expanded[turn],
              {mix(palette::kEarly, palette::kLate, lateness(scene, turn)), Ink::expanded});
  }
}

void Painter::explore_graph(Canvas& canvas, const Scene& scene) const {
  std::vector<bool> reached(std::get<Graph>(plane_.map()).node_count());
  for (const NodeId node : scene.expanded) reached[node] = true;
  for (const NodeId node : scene.frontier) reached[node] = true;
  for (std::size_t turn = 0; turn < scene.expanded.size(); ++turn) {
    const NodeId tail = scene.expanded[turn];
    const Pen pen = {{mix(palette::kEarlyArc, palette::kLateArc, lateness(scene, turn)), Ink::expanded},
                     arc_width_};
    for_each_arc(plane_.map(), Moves::four, tail, [&](NodeId head, double) {
      if (reached[head]) canvas.line(pixel_of(tail), pixel_of(head), pen);
    });
  }
  for (const NodeId node : scene.frontier)
    canvas.line(pixel_of(node), pixel_of(node), {kFrontier, 5 * arc_width_});
}

Canvas Painter::paint_over(Canvas canvas, const Scene& scene) const {
  const bool is_grid = plane_.grid() != nullptr;
  if (is_grid) {
    explore_grid(canvas, scene);
  } else {
    explore_graph(canvas, scene);
  }

  const auto stroke_path = [&](const Pen& pen) {
    const std::vector<NodeId>& path = scene.path;
    std::size_t from = 0;
    for (std::size_t to = 1; to < path.size(); ++to) {
      // A straight run is one line, because soft edges darken wherever two lines meet.
      if (is_grid && to + 1 < path.size() && path[to + 1] - path[to] == path[to] - path[to - 1]) continue;
      canvas.line(pixel_of(path[from]), pixel_of(path[to]), pen);
      from = to;
    }
  };
  if (path_width_ > 0) stroke_path({{palette::kWhite, Ink::path}, path_width_ + 2});
  stroke_path({{palette::kPath, Ink::path}, path_width_});
  return canvas;
}

}  // namespace astar::cli
