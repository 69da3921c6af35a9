// A network of GeoJSON lines (RFC 7946). A feature's properties are the columns of an edge table.

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "readers/edge_rows.h"
#include "readers/edge_table.h"
#include "readers/graph_limits.h"
#include "readers/json_file.h"
#include "readers/name_list.h"
#include "readers/text.h"
#include "solver/fail.h"

namespace astar::formats {
namespace {

class GeojsonReader {
 public:
  explicit GeojsonReader(const MapFile& file) : file_(file) {}

  AnyMap read() {
    const Json document = read_json(file_.input, [&](const Json& value) { return add_feature(value); });
    if (!add_feature(document)) add_feature({{"type", "Feature"}, {"geometry", document}});
    if (features_.empty()) reject("the file has no LineString or MultiLineString");
    const std::string crs = text_in(member(member(member(document, "crs"), "properties"), "name"));
    coordinates_ = coordinates_of(points_, file_.options, crs, true);
    names_ = vertices_.take();

    const std::optional<ColumnPair> ends = find_ends();
    const std::size_t width = columns_.size();
    for (const char* added : {"tail vertex", "head vertex", "geometry"}) columns_.add(added);
    EdgeTable table(file_, {.columns = columns_,
                            .ends = ends.value_or(ColumnPair{width, width + 1}),
                            .lists_nodes = true,
                            .has_lengths = true});
    for (Feature& feature : features_) {
      feature.values.resize(width);
      naming(feature.number, [&] { ends ? add_whole(feature, *ends, table) : add_pieces(feature, table); });
    }
    if (!ends) positions_ = {.points = std::move(points_), .names = std::move(names_)};
    positions_.file_name = "the file";
    positions_.coordinates = coordinates_;
    return table.finish(std::move(positions_));
  }

 private:
  struct Feature {
    std::size_t number;  // from 1
    std::vector<std::string> values;
    std::vector<std::vector<NodeId>> lines;
  };

  static void naming(std::size_t feature, const auto& action) {
    try {
      action();
    } catch (const Error& error) {
      fail(error.fault(), "feature {}: {}", feature, error.what());
    }
  }

  bool add_feature(const Json& value) {
    if (member(value, "type") != "Feature") return false;
    Feature feature{++count_};
    naming(count_, [&] { add_lines(member(value, "geometry"), feature); });
    if (feature.lines.empty()) return true;
    for (const auto& [name, property] : member(value, "properties").items()) {
      const auto [column, is_new] = column_called_.emplace(name, columns_.size());
      if (is_new) columns_.add(name);
      if (columns_.size() > kMaxAttributes)
        fail(Fault::over_limit, "the properties are past the limit of {}", kMaxAttributes);
      feature.values.resize(std::max(feature.values.size(), column->second + 1));
      feature.values[column->second] = text_in(property);
    }
    features_.push_back(std::move(feature));
    return true;
  }

  void add_lines(const Json& geometry, Feature& feature) {
    const Json& type = member(geometry, "type");
    if (type == "LineString") add_line(member(geometry, "coordinates"), feature);
    if (type == "MultiLineString") {
      for (const Json& line : member(geometry, "coordinates")) add_line(line, feature);
    }
    for (const Json& part : member(geometry, "geometries")) add_lines(part, feature);
  }

  void add_line(const Json& positions, Feature& feature) {
    std::vector<NodeId> line;
    for (const Json& position : positions) {
      if (!position.is_array() || position.size() < 2 || !position[0].is_number() || !position[1].is_number())
        reject("{} is not a position", excerpt(text_in(position)));
      // Adding zero turns -0 into 0.
      const Point point{position[0].get<double>() + 0.0, position[1].get<double>() + 0.0};
      std::string name = fmt::format("{},{}", point.x, point.y);
      if (const double height = position.size() > 2 ? number_in(position[2]).value_or(0) : 0; height != 0)
        name += fmt::format(",{}", height);
      const NodeId vertex = vertices_.number_of(name);
      if (vertex == points_.size()) points_.push_back(point);
      if (line.empty() || line.back() != vertex) line.push_back(vertex);
    }
    if (line.size() > 1) feature.lines.push_back(std::move(line));
  }

  double length_between(NodeId one, NodeId other) const {
    const Point from = points_[one];
    const Point to = points_[other];
    check_point(from, coordinates_);
    check_point(to, coordinates_);
    return coordinates_ == Coordinates::geographic ? great_circle(unit_vector(from), unit_vector(to))
                                                   : std::hypot(to.x - from.x, to.y - from.y);
  }

  double length_of(const Feature& feature) const {
    double total = 0;
    for (const std::vector<NodeId>& line : feature.lines) {
      for (std::size_t i = 1; i < line.size(); ++i) total += length_between(line[i - 1], line[i]);
    }
    return total;
  }

  std::optional<ColumnPair> find_ends() const {
    const std::string& chosen = file_.options.columns;
    if (chosen == "none") return std::nullopt;
    // In OSMnx's undirected export, a line runs from `from`, and not from `u`.
    const auto ends = find_chosen_ends(columns_, chosen.empty() ? "from,to" : chosen);
    if (!ends && !chosen.empty())
      reject("--columns is {}, but the properties are {}", excerpt(chosen), columns_.list_all());
    return ends ? ends : columns_.find_plain_ends();
  }

  const Fields& row_of(const Feature& feature, std::string_view tail, std::string_view head,
                       std::span<const NodeId> line) {
    std::string shape = "LINESTRING ";
    for (const NodeId& vertex : line)
      shape +=
          fmt::format("{}{} {}", &vertex == line.data() ? '(' : ',', points_[vertex].x, points_[vertex].y);
    row_.clear();
    for (const std::string& value : feature.values) row_.append(value);
    for (const std::string_view added : {tail, head, std::string_view(shape += ')')}) row_.append(added);
    return row_;
  }

  // Where features name their ends, lines meet only there.
  void add_whole(const Feature& feature, ColumnPair ends, EdgeTable& table) {
    const std::vector<NodeId>& line = feature.lines.front();
    if (feature.lines.size() > 1) reject("it names two ends, but has several lines");
    table.add(row_of(feature, "", "", line), {.length = length_of(feature)});
    for (const auto& [column, vertex] : {std::pair(ends.first, line.front()), {ends.second, line.back()}}) {
      const std::string name(row_[column]);
      if (placed_.emplace(name, points_[vertex]).first->second != points_[vertex]) {
        reject(
            "{} is {}, which stood elsewhere before; if lines meet wherever they share a position, give "
            "--columns none",
            excerpt(columns_.name(column)), excerpt(name));
      }
      positions_.names.push_back(name);
      positions_.points.push_back(points_[vertex]);
    }
  }

  // Otherwise each straight piece is an edge.
  void add_pieces(const Feature& feature, EdgeTable& table) {
    const double total = length_of(feature);
    for (const std::span<const NodeId> line : feature.lines) {
      for (std::size_t i = 1; i < line.size(); ++i) {
        const double length = length_between(line[i - 1], line[i]);
        table.add(row_of(feature, names_[line[i - 1]], names_[line[i]], line.subspan(i - 1, 2)),
                  {.is_usually_two_way = true, .length = length, .share = total > 0 ? length / total : 1});
      }
    }
  }

  const MapFile& file_;
  std::size_t count_ = 0;
  Columns columns_;
  std::map<std::string, std::size_t> column_called_;
  std::vector<Feature> features_;
  NameList vertices_;
  std::vector<std::string> names_;  // of the vertices, once all are read
  std::vector<Point> points_;
  std::map<std::string, Point> placed_;
  NodeFile positions_;
  Coordinates coordinates_ = Coordinates::geographic;
  Fields row_{','};
};

bool is_geojson(std::string_view head) {
  return has_json_key(head, "features") || has_json_key(head, "LineString") ||
         has_json_key(head, "MultiLineString");
}

}  // namespace

const Format kGeojson = {.description = "a GeoJSON file",
                         .options = "columns cost-column coordinates undirected",
                         .has_signature = is_geojson,
                         .read = [](const MapFile& file) -> AnyMap { return GeojsonReader(file).read(); }};

}  // namespace astar::formats
