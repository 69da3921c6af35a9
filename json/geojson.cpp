#include "json/geojson.h"

#include "json/text.h"
#include "solver/fail.h"
#include "solver/map/geometry_text.h"

namespace astar {

void check_geojson_fits(const Map& map) {
  if (map.coordinates() != Coordinates::geographic && map.frame() == nullptr)
    reject("GeoJSON needs a graph with longitudes and latitudes, or a raster with a place in the world");
}

// RFC 7946 dropped `crs`, but it is still how a GIS learns of coordinates other than degrees.
std::string features_begin(const Map& map) {
  std::string text = R"({"type": "FeatureCollection", )";
  if (const WorldFrame* frame = map.frame(); frame != nullptr && frame->crs.starts_with("EPSG:")) {
    const std::string name = json_string("urn:ogc:def:crs:EPSG:" + frame->crs.substr(4));
    text += R"("crs": {"type": "name", "properties": {"name": )" + name + "}}, ";
  }
  return text + "\"features\": [\n";
}

void append_geojson(std::string& out, const Map& map, Point point) {
  append_geometry(out, point, map.coordinates());
}

void append_geojson(std::string& out, const Map& map, std::span<const Point> line) {
  append_geometry(out, line, map.coordinates());
}

}  // namespace astar
