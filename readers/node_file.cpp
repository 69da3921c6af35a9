#include "readers/node_file.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "readers/dimacs.h"
#include "readers/format.h"
#include "readers/graph_limits.h"
#include "readers/table.h"
#include "readers/table_numbers.h"
#include "readers/text.h"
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
  DimacsLines lines(input, "p aux sp co", 'v', "nodes");
  std::optional<std::int64_t> declared;
  if (lines.problem()) {
    declared = lines.problem()->integer("the number of nodes");
    check_node_limit(*declared);
    lines.expect(*declared);
  }
  DimacsNodes numbers(declared);
  std::vector<std::pair<NodeId, Point>> records;
  while (auto words = lines.next_record()) {
    const NodeId node = numbers.read(*words);
    const Point point{words->number("x"), words->number("y")};
    words->finish();
    check_point(point, Coordinates::planar);
    records.emplace_back(node, point);
    check_node_limit(std::ssize(records));
  }
  input.blame(0);

  NodeFile file{.file_name = input.name(),
                .points = std::vector(records.size(), kUnplaced),
                .first_number = numbers.first()};
  for (const auto& [node, point] : records) {
    const std::size_t index = node - file.first_number;
    if (index >= records.size()) reject("node {} is listed, but not all the nodes before it", node);
    if (file.points[index] != kUnplaced) reject("node {} is listed twice", node);
    file.points[index] = point;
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

std::optional<ColumnPair> find_position(const Columns& columns, std::optional<Coordinates> coordinates) {
  auto planar = columns.find_point({"", "pos", "coord"});
  if (const auto x = columns.find({"xcoord"}), y = columns.find({"ycoord"}); x && y) planar = {*x, *y};
  const auto degrees = columns.find_degrees();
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
  const auto osm_id = columns.find({"osmid"});
  if (osm_id && columns.find({"id"})) id = columns.find({"id"});
  // An index that pandas wrote has no name, and a sheet may call its first column anything.
  if (!id && position.first != 0 && position.second != 0) id = 0;
  if (!id) reject("no column names the nodes; call one 'id'");
  if (!coordinates && columns.find_degrees()) coordinates = Coordinates::geographic;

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
    if (osm_id && osm_id != id) file.osm_ids.emplace_back(row[*osm_id]);
    file.points.push_back(point);
    check_node_limit(std::ssize(file.names));
  }
  if (file.points.empty()) reject("the table is empty: it has no rows below its header");
  numbers.finish();
  // OSMnx calls longitude and latitude x and y, unless the graph has been projected.
  const bool from_osm = osm_id && all_within(file.points, 180, 90);
  file.coordinates = coordinates.value_or(from_osm ? Coordinates::geographic : Coordinates::planar);
  return file;
}

}  // namespace

std::vector<Point> NodeFile::points_for(const NodeNames& nodes) const {
  if (names.empty() && nodes.first_number() == first_number) {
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

Coordinates coordinates_of(const std::vector<Point>& points, const LoadOptions& options, std::string_view crs,
                           bool are_usually_degrees) {
  if (!crs.empty()) {
    // EPSG numbers the usual systems of longitude and latitude from 4001, but a few later ones elsewhere.
    are_usually_degrees = std::ranges::any_of(words_of_prose(crs), [](const std::string& word) {
      return is_among(word, "crs84 crs83 longlat latlong 6318 6668 7844") ||
             (to_integer(word) > 4000 && to_integer(word) < 5000);
    });
  }
  const bool in_degrees = are_usually_degrees && all_within(points, 360, 90);
  return parse_coordinates(options.coordinates)
      .value_or(in_degrees ? Coordinates::geographic : Coordinates::planar);
}

bool looks_like_node_table(Input& input) {
  const auto has_position = [](const Columns& columns) { return find_position(columns, {}).has_value(); };
  return find_header(input, has_position) && !find_edge_header(input);
}

std::optional<NodeFile> read_nodes(const MapFile& map) {
  if (map.options.nodes.empty()) return std::nullopt;
  const auto coordinates = parse_coordinates(map.options.coordinates);
  const auto input = map.open(map.options.nodes);
  return input->read_with([&] {
    input->begin_text();
    return declared_format(*input) == &kDimacsPoints ? read_dimacs_points(*input, coordinates)
                                                     : read_node_table(*input, coordinates);
  });
}

Graph place_graph(const MapFile& map, NodeNames names, std::span<const Arc> arcs) {
  map.input.blame(0);
  const std::optional<NodeFile> nodes = read_nodes(map);
  if (!nodes && !map.options.coordinates.empty()) reject("--coordinates needs --nodes");
  if (!nodes) return {std::move(names), arcs};
  std::vector<Point> points = nodes->points_for(names);
  return {std::move(names), arcs, nodes->coordinates, std::move(points)};
}

const Format kDimacsPoints = {
    .description = "a file of coordinates",
    .extensions = ".co",
    .is_declared_by = [](std::string_view line) { return DimacsLines::is_problem(line, "p aux sp co"); },
    .read = [](const MapFile&) -> AnyMap {
      reject("this holds coordinates and no arcs; give the .gr file as the map, and this one with --nodes");
    }};

}  // namespace astar::formats
