#include "json/geojson.h"

#include <cmath>
#include <vector>

#include "json/node_writer.h"
#include "json/text.h"
#include "solver/fail.h"
#include "solver/kinds/grid/grid.h"

namespace astar {
namespace {

// Graphs may count longitudes up to 360. The rounding hides the error of the subtraction.
Point wrapped(Point point) {
  if (std::abs(point.x) > 180) point.x = std::round(std::remainder(point.x, 360) * 1e12) / 1e12;
  return point;
}

void append_position(std::string& out, Point point) {
  append_point(out += '[', point);
  out += ']';
}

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

bool is_in_degrees(const Map& map) { return map.coordinates() == Coordinates::geographic; }

}  // namespace

void check_geojson_fits(const Map& map) {
  if (!is_in_degrees(map) && (map.as<Grid>() == nullptr || !map.as<Grid>()->frame()))
    reject("GeoJSON needs a graph with longitudes and latitudes, or a raster with a place in the world");
}

// RFC 7946 dropped `crs`, but it is still how a GIS learns of coordinates other than degrees.
std::string features_begin(const Map& map) {
  std::string text = R"({"type": "FeatureCollection", )";
  if (const auto* grid = map.as<Grid>(); grid != nullptr && grid->frame()->crs.starts_with("EPSG:")) {
    const std::string name = json_string("urn:ogc:def:crs:EPSG:" + grid->frame()->crs.substr(4));
    text += R"("crs": {"type": "name", "properties": {"name": )" + name + "}}, ";
  }
  return text + "\"features\": [\n";
}

void append_geojson(std::string& out, const Map& map, Point point) {
  append_position(out += R"({"type": "Point", "coordinates": )", is_in_degrees(map) ? wrapped(point) : point);
  out += '}';
}

void append_geojson(std::string& out, const Map& map, std::span<const Point> line) {
  auto parts =
      is_in_degrees(map) ? cut_at_antimeridian(line) : std::vector(1, std::vector(line.begin(), line.end()));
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
