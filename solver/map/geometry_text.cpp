#include "solver/map/geometry_text.h"

#include <cmath>
#include <vector>

#include "solver/fail.h"

namespace astar {
namespace {

// Graphs may count longitudes up to 360. The rounding hides the error of the subtraction.
Point wrapped(Point point) {
  if (std::abs(point.x) > 180) point.x = std::round(std::remainder(point.x, 360) * 1e12) / 1e12;
  return point;
}

void append_position(std::string& out, Point point) { out += fill_in("[{},{}]", {point.x, point.y}); }

std::vector<std::vector<Point>> cut_at_antimeridian(std::span<const Point> line) {
  std::vector<std::vector<Point>> parts = {{wrapped(line.front())}};
  for (Point next : line.subspan(1)) {
    next = wrapped(next);
    const Point last = parts.back().back();
    const double edge = std::copysign(180, last.x);
    if (std::abs(next.x - last.x) > 180 && next.x == -edge) next.x = edge;
    if (std::abs(next.x - last.x) > 180) {
      const double latitude = std::lerp(last.y, next.y, (edge - last.x) / (next.x + (2 * edge) - last.x));
      if (last.x != edge) parts.back().push_back({edge, latitude});
      if (parts.back().size() == 1) parts.pop_back();
      parts.push_back({{-edge, latitude}});
    }
    parts.back().push_back(next);
  }
  return parts;
}

}  // namespace

void append_geometry(std::string& out, Point point, Coordinates coordinates) {
  append_position(out += R"({"type": "Point", "coordinates": )",
                  coordinates == Coordinates::geographic ? wrapped(point) : point);
  out += '}';
}

void append_geometry(std::string& out, std::span<const Point> line, Coordinates coordinates) {
  auto parts = coordinates == Coordinates::geographic ? cut_at_antimeridian(line)
                                                      : std::vector(1, std::vector(line.begin(), line.end()));
  // A line string must have two positions, even when the start is the goal.
  if (line.size() == 1) parts[0].push_back(parts[0][0]);
  out += parts.size() == 1 ? R"({"type": "LineString", "coordinates": )"
                           : R"({"type": "MultiLineString", "coordinates": [)";
  for (const std::vector<Point>& part : parts) {
    if (&part != parts.data()) out += ',';
    for (const Point& point : part) append_position(out += &point == part.data() ? '[' : ',', point);
    out += ']';
  }
  out += parts.size() == 1 ? "}" : "]}";
}

}  // namespace astar
