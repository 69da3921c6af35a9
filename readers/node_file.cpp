#include "readers/node_file.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "readers/dimacs.h"
#include "readers/format.h"
#include "readers/graph_limits.h"
#include "readers/table.h"
#include "readers/table_numbers.h"
#include "solver/fail.h"
#include "solver/names.h"

namespace astar::formats {
namespace {

constexpr Point kUnplaced = {kInfinity, kInfinity};

bool all_within(const std::vector<Point>& points, double x, double y) {
  return std::ranges::all_of(points,
                             [&](Point point) { return std::abs(point.x) <= x && std::abs(point.y) <= y; });
}

NodeFile read_dimacs_points(Input& input, std::optional<Coordinates> coordinates) {
  DimacsLines lines(input, "p aux sp co");
  const std::int64_t count = lines.problem().integer("the number of nodes");
  check_node_limit(count);
  lines.expect(count, 'v', "nodes");
  std::vector<std::pair<NodeId, Point>> records;
  while (auto words = lines.next_record()) {
    const NodeId node = read_dimacs_node(*words, count);
    const Point point{words->number("x"), words->number("y")};
    words->finish();
    check_point(point, Coordinates::planar);
    records.emplace_back(node, point);
  }
  input.blame(0);

  NodeFile file{.file_name = input.name(), .points = std::vector(count, kUnplaced)};
  for (const auto& [node, point] : records) {
    if (file.points[node] != kUnplaced) reject("node {} is listed twice", node + 1);
    file.points[node] = point;
  }
  // The Challenge's road maps are in millionths of a degree.
  constexpr double kMillion = 1e6;
  const bool is_road_map =
      all_within(file.points, 180 * kMillion, 90 * kMillion) && !all_within(file.points, kMillion, kMillion);
  file.coordinates = coordinates.value_or(is_road_map ? Coordinates::geographic : Coordinates::planar);
  if (file.coordinates == Coordinates::geographic && !all_within(file.points, 360, 90)) {
    for (Point& point : file.points) point = {point.x / kMillion, point.y / kMillion};
  }
  return file;
}

std::optional<ColumnPair> find_degrees(const Columns& columns) {
  const auto longitude = columns.find({"longitude", "lon", "lng", "long"});
  const auto latitude = columns.find({"latitude", "lat"});
  if (!longitude || !latitude) return std::nullopt;
  return ColumnPair{*longitude, *latitude};
}

std::optional<ColumnPair> find_position(const Columns& columns, std::optional<Coordinates> coordinates) {
  auto planar = columns.find_point({"", "pos", "coord"});
  if (const auto x = columns.find({"xcoord"}), y = columns.find({"ycoord"}); x && y) planar = {*x, *y};
  const auto degrees = find_degrees(columns);
  return degrees && !(planar && coordinates == Coordinates::planar) ? degrees : planar;
}

NodeFile read_node_table(Input& input, std::optional<Coordinates> coordinates) {
  const auto header = find_header(
      input, [&](const Columns& columns) { return find_position(columns, coordinates).has_value(); });
  if (!header) reject("no header names the columns x and y, or longitude and latitude");
  header->pass(input);
  const Columns& columns = header->columns;
  const ColumnPair position = find_position(columns, coordinates).value_or(ColumnPair{});
  auto id = columns.find({"osmid", "id", "nodeid", "node", "vertexid", "vertex", "name", "label"});
  // An index that pandas wrote has no name, and a sheet may call its first column anything.
  if (!id && position.first != 0 && position.second != 0) id = 0;
  if (!id) reject("no column names the nodes; call one 'id'");
  if (!coordinates && find_degrees(columns)) coordinates = Coordinates::geographic;

  NodeFile file{.file_name = input.name()};
  Fields row(header->separator);
  TableNumbers numbers(input, header->separator);
  const std::array<std::string, 2> what = {excerpt(columns.name(position.first)),
                                           excerpt(columns.name(position.second))};
  while (row.read_row(input)) {
    header->check_width(row);
    if (row[*id].empty()) reject("the node has no name");
    check_name(row[*id]);
    const Point point{numbers.read(row[position.first], what[0]),
                      numbers.read(row[position.second], what[1])};
    check_point(point, coordinates.value_or(Coordinates::planar));
    file.names.emplace_back(row[*id]);
    file.points.push_back(point);
    check_node_limit(std::ssize(file.names));
  }
  if (file.points.empty()) reject("the table is empty: it has no rows below its header");
  numbers.finish();
  // OSMnx calls longitude and latitude x and y, unless the graph has been projected.
  const bool from_osm = columns.key(*id) == "osmid" && all_within(file.points, 180, 90);
  file.coordinates = coordinates.value_or(from_osm ? Coordinates::geographic : Coordinates::planar);
  return file;
}

}  // namespace

std::vector<Point> NodeFile::points_for(const NodeNames& nodes) const {
  if (names.empty() && nodes.first_number() == 1) {
    if (points.size() == nodes.size()) return points;
    reject("the graph has {} nodes, but {} has {}", nodes.size(), file_name, points.size());
  }
  std::vector<Point> placed(nodes.size(), kUnplaced);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto node = nodes.find(name(i));
    if (!node) reject("{} has the node {}, which the graph lacks", file_name, excerpt(name(i)));
    if (placed[*node] != kUnplaced && placed[*node] != points[i]) {
      reject("{} gives the node {} two positions", file_name, excerpt(name(i)));
    }
    placed[*node] = points[i];
  }
  if (const auto missing = std::ranges::find(placed, kUnplaced); missing != placed.end()) {
    reject("the node {} has no position in {}", excerpt(nodes.name(missing - placed.begin())), file_name);
  }
  return placed;
}

std::optional<Coordinates> parse_coordinates(std::string_view name) {
  if (name.empty()) return std::nullopt;
  static constexpr std::array<std::string_view, 2> kKinds = {"planar", "geographic"};
  return find_name("coordinates", kKinds, name) == 0 ? Coordinates::planar : Coordinates::geographic;
}

NodeFile read_node_file(Input& input, std::optional<Coordinates> coordinates) {
  input.begin_text();
  return declared_format(input) == Format::dimacs_points ? read_dimacs_points(input, coordinates)
                                                         : read_node_table(input, coordinates);
}

}  // namespace astar::formats
