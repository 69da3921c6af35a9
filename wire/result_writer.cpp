#include "wire/result_writer.h"

#include <algorithm>

#include "readers/text.h"
#include "wire/enums.h"
#include "wire/query.h"
#include "wire/sizes.h"

namespace astar::wire {
namespace {

// Tags and lengths included.
constexpr std::size_t kPointBytes = 20;
constexpr std::size_t kVoxelBytes = 30;
constexpr std::size_t kNameOverheadBytes = 4;
constexpr std::size_t kResultOverheadBytes = 160;
constexpr std::size_t kSnappedOverheadBytes = 48;
constexpr std::size_t kStreetOverheadBytes = 32;
constexpr std::size_t kJourneyOverheadBytes = 176;  // with the spots

template <class Value, class Get>
void append_column(std::span<const Event> events, google::protobuf::RepeatedField<Value>& column, Get get) {
  const int count = static_cast<int>(events.size());
  column.Reserve(column.size() + count);
  std::ranges::transform(events, column.AddNAlreadyReserved(count), get);
}

void append_snapped(const std::optional<Snapped>& snapped,
                    google::protobuf::RepeatedField<std::int64_t>& nodes,
                    google::protobuf::RepeatedField<double>& distances) {
  nodes.Add(snapped ? std::int64_t{snapped->node} : -1);
  if (snapped) distances.Add(snapped->distance);
}

void append_points(std::span<const Point> points, google::protobuf::RepeatedField<double>& numbers) {
  for (const Point point : points) {
    numbers.Add(point.x);
    numbers.Add(point.y);
  }
}

// An uploaded map's plan may hold any bytes, and a message with such text could not be read.
std::string sendable(const std::string& name) { return formats::is_utf8(name) ? name : ""; }

std::size_t bytes_of(const Street& street) { return kStreetOverheadBytes + street.name.size(); }

void append_street(const Street& street, v1::Path& path) {
  v1::Street& message = *path.mutable_journey()->add_streets();
  message.set_way(street.way);
  message.set_name(sendable(street.name));
  message.set_metres(street.metres);
}

void write_totals(const Journey& journey, v1::Path& path) {
  path.mutable_journey()->set_seconds(journey.seconds);
  path.mutable_journey()->set_metres(journey.metres);
  path.mutable_journey()->set_credit(kOpenStreetMapCredit);
}

}  // namespace

void append(std::span<const Event> events, v1::Trace& trace) {
  if (events.empty()) return;
  append_column(events, *trace.mutable_expanded(),
                [](const Event& e) { return e.kind == EventKind::expanded; });
  append_column(events, *trace.mutable_nodes(), [](const Event& e) { return static_cast<NodeId>(e.node); });
  append_column(events, *trace.mutable_parents(),
                [](const Event& e) { return static_cast<NodeId>(e.parent); });
  append_column(events, *trace.mutable_g(), [](const Event& e) { return e.g; });
  append_column(events, *trace.mutable_f(), [](const Event& e) { return e.f; });
}

void write(const Stretch& stretch, v1::Stretch& message) {
  message.set_way(stretch.way);
  message.set_name(sendable(stretch.name));
  message.set_cost(stretch.cost);
  append_points(stretch.line, *message.mutable_line());
}

void write(const Progress& progress, v1::Progress& message) {
  message.set_expanded(progress.counters.expanded);
  message.set_opened(progress.counters.opened);
  message.set_open(progress.open);
  message.set_bound(progress.bound);
}

ResultWriter::ResultWriter(const Map& map, bool world, v1::Encoding encoding)
    : map_(map), names_(map.node_names()), world_(world), encoding_(encoding) {
  if (!v1::Encoding_IsValid(encoding))
    reject("'encoding' has the unknown value {}", static_cast<int>(encoding));
}

std::size_t ResultWriter::bytes(NodeId node) const {
  if (encoding_ != v1::ENCODING_UNSPECIFIED) return encoding_ == v1::ENCODING_PACKED ? sizeof node : 0;
  if (map_.has_depth()) return kVoxelBytes;
  return kPointBytes + (names_ == nullptr ? 0 : kNameOverheadBytes + names_->name(node).size());
}

std::size_t ResultWriter::bytes(std::span<const NodeId> nodes) const {
  if (names_ == nullptr || encoding_ != v1::ENCODING_UNSPECIFIED) return nodes.size() * bytes(NodeId{0});
  std::size_t total = 0;
  for (const NodeId node : nodes) total += bytes(node);
  return total;
}

std::size_t ResultWriter::bytes_per_line_point() const {
  return encoding_ == v1::ENCODING_OMITTED ? 0 : sizeof(Point) + bytes(NodeId{0});
}

std::size_t ResultWriter::bytes(const Path& path) const {
  std::size_t journey = path.journey ? kJourneyOverheadBytes : 0;
  for (const Street& street : streets_to_send(path)) journey += bytes_of(street);
  return journey + bytes(path.nodes) + arcs_to_send(path).size_bytes() +
         (path.line.empty() ? 0 : path.line.size() * bytes_per_line_point());
}

std::size_t ResultWriter::bytes(const Result& result) const {
  const auto bytes_of = [this](const std::optional<Snapped>& end) {
    return end ? kSnappedOverheadBytes + map_.describe(end->node).size() : 0;
  };
  const std::size_t snapped = bytes_of(result.snapped_start) + bytes_of(result.snapped_goal);
  return kResultOverheadBytes + result.method.heuristic.size() + snapped +
         ((result.legs.size() + result.stop_distances.size()) * sizeof(double)) + bytes(result.path);
}

void ResultWriter::write_position(NodeId node, v1::Place& place) const {
  if (names_ != nullptr) place.set_name(names_->name(node));
  if (!world_ && names_ != nullptr) return;
  const Point position = world_ ? map_.world_position(node).value_or(Point{}) : map_.position(node);
  place.set_x(position.x);
  place.set_y(position.y);
  if (map_.has_depth()) place.set_z(map_.centre(node).z);
}

void ResultWriter::write(NodeId node, v1::Place& place) const {
  node = map_.node_near(node);
  write_position(node, place);
  place.set_id(node);
}

void ResultWriter::append_line(std::span<const Point> line, v1::Path& message) const {
  append_points(line, *message.mutable_line());
  if (names_ != nullptr || encoding_ != v1::ENCODING_UNSPECIFIED) return;
  for (const Point point : line) {
    v1::Place& place = *message.add_places();
    place.set_x(point.x);
    place.set_y(point.y);
  }
}

void ResultWriter::write(const Path& path, v1::Path& message) const {
  append(path.nodes, message);
  message.mutable_arcs()->Add(path.arcs.begin(), path.arcs.end());
  append_line(path.line, message);
  if (path.journey) write_totals(*path.journey, message);
  for (const Street& street : streets_to_send(path)) append_street(street, message);
}

void ResultWriter::write(const MethodInfo& method, v1::Method& message) const {
  message.set_algorithm(to_wire(method.algorithm));
  message.set_heuristic(method.heuristic);
  message.set_moves(to_wire(method.moves));
  message.set_exact(method.exact);
}

void ResultWriter::write(const Result& result, v1::Result& message,
                         const std::function<void(v1::Path&)>& send_part) const {
  if (bytes(result) > kMaxPathBytes) {
    send_in_parts(result, send_part);
    message.set_path_in_parts(true);
  } else if (!result.path.empty() && encoding_ != v1::ENCODING_OMITTED) {
    write(result.path, *message.mutable_path());
  } else if (result.path.journey) {
    write_totals(*result.path.journey, *message.mutable_path());
  }
  message.set_outcome(number_of<v1::Outcome>(kOutcomes, result.outcome));
  if (result.cost != kInfinity) message.set_cost(result.cost);
  message.set_optimal(result.optimal);
  if (result.goal) message.set_goal(*result.goal);
  if (result.start) message.set_start(*result.start);
  if (!result.legs.empty()) message.mutable_legs()->Add(result.legs.begin(), result.legs.end());
  if (!result.stop_distances.empty())
    message.mutable_stop_distances()->Add(result.stop_distances.begin(), result.stop_distances.end());
  if (result.snapped_start) {
    write(result.snapped_start->node, *message.mutable_snapped_start());
    message.set_snapped_start_distance(result.snapped_start->distance);
    if (result.snapped_start->spot) *message.mutable_start_spot() = to_wire(*result.snapped_start->spot);
  }
  if (result.snapped_goal) {
    write(result.snapped_goal->node, *message.mutable_snapped_goal());
    message.set_snapped_goal_distance(result.snapped_goal->distance);
    if (result.snapped_goal->spot) *message.mutable_goal_spot() = to_wire(*result.snapped_goal->spot);
  }
  write(result.method, *message.mutable_method());
  message.set_expanded(result.counters.expanded);
  message.set_opened(result.counters.opened);
  message.set_revision(result.revision);
  message.set_micros(result.micros);
}

void ResultWriter::send_in_parts(const Result& result,
                                 const std::function<void(v1::Path&)>& send_part) const {
  const std::span<const NodeId> nodes = result.path.nodes;
  for (std::size_t begin = 0, end = 0; begin < nodes.size(); begin = end) {
    v1::Path part;
    for (std::size_t size = 0; end < nodes.size() && size < kFullMessageBytes; ++end) {
      size += bytes(nodes[end]);
      if (end < result.path.arcs.size()) part.add_arcs(result.path.arcs[end]);
    }
    append(nodes.subspan(begin, end - begin), part);
    // A path between two spots has an arc more than it has nodes.
    for (std::size_t arc = end; end == nodes.size() && arc < result.path.arcs.size(); ++arc)
      part.add_arcs(result.path.arcs[arc]);
    send_part(part);
  }
  for (std::span<const Point> line = result.path.line; !line.empty();) {
    v1::Path part;
    const std::size_t count = std::min(line.size(), (kFullMessageBytes / bytes_per_line_point()) + 1);
    append_line(line.first(count), part);
    line = line.subspan(count);
    send_part(part);
  }
  if (!result.path.journey) return;
  v1::Path part;
  write_totals(*result.path.journey, part);
  for (std::size_t size = 0; const Street& street : streets_to_send(result.path)) {
    size += bytes_of(street);
    if (size > kFullMessageBytes) {
      send_part(part);
      part.Clear();
      size = 0;
    }
    append_street(street, part);
  }
  send_part(part);
}

void ResultWriter::append(const Result& result, v1::ResultColumns& columns) const {
  const int nodes_before = columns.nodes_size();
  if (encoding_ == v1::ENCODING_PACKED)
    columns.mutable_nodes()->Add(result.path.nodes.begin(), result.path.nodes.end());
  const std::span<const ArcId> arcs = arcs_to_send(result.path);
  if (!arcs.empty()) columns.mutable_arcs()->Add(arcs.begin(), arcs.end());
  if (encoding_ == v1::ENCODING_PACKED && !result.path.line.empty()) {
    columns.mutable_line_counts()->Resize(columns.outcomes_size(), 0);
    columns.add_line_counts(result.path.line.size());
    append_points(result.path.line, *columns.mutable_lines());
  }
  columns.set_revision(result.revision);
  columns.add_outcomes(number_of<v1::Outcome>(kOutcomes, result.outcome));
  columns.add_costs(result.cost);
  columns.add_optimal(result.optimal);
  columns.add_node_counts(columns.nodes_size() - nodes_before);
  columns.add_arc_counts(arcs.size());
  columns.add_goals(result.goal ? static_cast<std::int32_t>(*result.goal) : -1);
  append_snapped(result.snapped_start, *columns.mutable_snapped_starts(),
                 *columns.mutable_snapped_start_distances());
  append_snapped(result.snapped_goal, *columns.mutable_snapped_goals(),
                 *columns.mutable_snapped_goal_distances());
  columns.add_method_indexes(index_of(result.method, columns));
  columns.add_expanded(result.counters.expanded);
  columns.add_opened(result.counters.opened);
  columns.add_micros(result.micros);
}

std::span<const ArcId> ResultWriter::arcs_to_send(const Path& path) const {
  return encoding_ == v1::ENCODING_OMITTED ? std::span<const ArcId>() : path.arcs;
}

std::span<const Street> ResultWriter::streets_to_send(const Path& path) const {
  return encoding_ == v1::ENCODING_OMITTED || !path.journey ? std::span<const Street>()
                                                            : path.journey->streets;
}

// The queries of a batch share their move rule, so it needs no comparing.
std::uint32_t ResultWriter::index_of(const MethodInfo& method, v1::ResultColumns& columns) const {
  const v1::Algorithm algorithm = to_wire(method.algorithm);
  const auto known = std::ranges::find_if(columns.methods(), [&](const v1::Method& other) {
    return other.algorithm() == algorithm && other.exact() == method.exact &&
           other.heuristic() == method.heuristic;
  });
  const auto index = static_cast<std::uint32_t>(known - columns.methods().begin());
  if (known == columns.methods().end()) write(method, *columns.add_methods());
  return index;
}

}  // namespace astar::wire
