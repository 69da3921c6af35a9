#include "clients/cli/draw/canvas.h"

#include <algorithm>
#include <cmath>

namespace astar::cli {
namespace {

int floor_of(double value) { return static_cast<int>(std::floor(value)); }

Point between(Point from, Point to, double share) {
  return {from.x + ((to.x - from.x) * share), from.y + ((to.y - from.y) * share)};
}

double distance_to_segment(Point point, Point from, Point to) {
  const double dx = to.x - from.x;
  const double dy = to.y - from.y;
  const double along =
      (((point.x - from.x) * dx) + ((point.y - from.y) * dy)) / ((dx * dx) + (dy * dy) + 1e-12);
  const Point nearest = between(from, to, std::clamp(along, 0.0, 1.0));
  return std::sqrt(((point.x - nearest.x) * (point.x - nearest.x)) +
                   ((point.y - nearest.y) * (point.y - nearest.y)));
}

// The part of a segment, as shares of its length, that is left after clipping.
struct Stretch {
  double first = 0;
  double last = 1;

  void clip(double from, double to, double low, double high) {
    if (from == to) {
      if (from < low || from > high) last = -1;
      return;
    }
    const double at_low = (low - from) / (to - from);
    const double at_high = (high - from) / (to - from);
    first = std::max(first, std::min(at_low, at_high));
    last = std::min(last, std::max(at_low, at_high));
  }
};

}  // namespace

Canvas::Canvas(int width, int height)
    : width_(width), height_(height), pixels_(static_cast<std::size_t>(width) * height) {}

void Canvas::line(Point from, Point to, const Pen& pen) {
  Stretch visible;
  visible.clip(from.x, to.x, -pen.width, width_ + pen.width);
  visible.clip(from.y, to.y, -pen.width, height_ + pen.width);
  if (visible.first > visible.last) return;
  const Point first = between(from, to, visible.first);
  const Point last = between(from, to, visible.last);
  if (pen.width == 0) {
    crisp_line(first, last, pen);
  } else {
    smooth_line(first, last, pen);
  }
}

void Canvas::square(Point centre, const Pen& pen) {
  const double half = pen.width / 2;
  for (int y = floor_of(centre.y - half + 0.5); y < floor_of(centre.y + half + 0.5); ++y) {
    for (int x = floor_of(centre.x - half + 0.5); x < floor_of(centre.x + half + 0.5); ++x)
      blend(x, y, pen, 1);
  }
}

void Canvas::blend(int x, int y, const Pen& pen, double coverage) {
  if (coverage <= 0 || !contains(x, y)) return;
  Pixel& pixel = at(x, y);
  pixel = {mix(pixel.colour, pen.pixel.colour, std::min(coverage, 1.0) * pen.opacity), pen.pixel.ink};
}

void Canvas::crisp_line(Point from, Point to, const Pen& pen) {
  const Point first = {std::floor(from.x) + 0.5, std::floor(from.y) + 0.5};
  const Point last = {std::floor(to.x) + 0.5, std::floor(to.y) + 0.5};
  const auto steps = static_cast<int>(std::max(std::abs(last.x - first.x), std::abs(last.y - first.y)));
  for (int step = 0; step <= steps; ++step) {
    const Point point = between(first, last, step / std::max(1.0, static_cast<double>(steps)));
    blend(floor_of(point.x), floor_of(point.y), pen, 1);
  }
}

void Canvas::smooth_line(Point from, Point to, const Pen& pen) {
  const double reach = (pen.width / 2) + 0.5;
  for (int y = floor_of(std::min(from.y, to.y) - reach); y <= floor_of(std::max(from.y, to.y) + reach); ++y) {
    Stretch near;
    near.clip(from.y, to.y, y + 0.5 - reach, y + 0.5 + reach);
    if (near.first > near.last) continue;
    const auto [left, right] = std::minmax({between(from, to, near.first).x, between(from, to, near.last).x});
    for (int x = floor_of(left - reach); x <= floor_of(right + reach); ++x) {
      blend(x, y, pen, reach - distance_to_segment({x + 0.5, y + 0.5}, from, to));
    }
  }
}

}  // namespace astar::cli
