#include "wire/result.h"

#include <algorithm>
#include <numeric>

#include "solver/fail.h"
#include "wire/enums.h"
#include "wire/query.h"
#include "wire/status.h"

namespace astar::wire {
namespace {

Outcome outcome_of(int number) {
  const std::optional<Outcome> outcome = value_of(kOutcomes, number, "outcome");
  if (!outcome) reject("the daemon sent a result without an outcome");
  return *outcome;
}

std::optional<std::uint32_t> unless_negative(std::int64_t number) {
  return number < 0 ? std::nullopt : std::optional(static_cast<std::uint32_t>(number));
}

template <class... Columns>
void check_lengths(std::int64_t length, const Columns&... columns) {
  if (((columns.size() != length) || ...)) reject("the daemon sent columns whose lengths disagree");
}

std::int64_t sum(const google::protobuf::RepeatedField<std::uint32_t>& counts) {
  return std::accumulate(counts.begin(), counts.end(), std::int64_t{0});
}

void read_points(const double* numbers, std::size_t count, std::vector<Point>& points) {
  points.resize(count);
  for (std::size_t i = 0; i < count; ++i) points[i] = {numbers[2 * i], numbers[(2 * i) + 1]};
}

}  // namespace

Path from_wire(const v1::Path& path) {
  Path read{{path.nodes().begin(), path.nodes().end()}, {path.arcs().begin(), path.arcs().end()}};
  read_points(path.line().data(), path.line_size() / 2, read.line);
  if (!path.has_journey()) return read;
  read.journey = {path.journey().seconds(), path.journey().metres()};
  for (const v1::Street& street : path.journey().streets())
    read.journey->streets.push_back({street.way(), street.name(), street.metres()});
  return read;
}

Stretch from_wire(const v1::Stretch& stretch) {
  Stretch read{stretch.way(), stretch.name(), stretch.cost()};
  read_points(stretch.line().data(), stretch.line_size() / 2, read.line);
  return read;
}

MethodInfo from_wire(const v1::Method& method) {
  return {.algorithm = from_wire(method.algorithm()),
          .heuristic = method.heuristic(),
          .moves = from_wire(method.moves()),
          .exact = method.exact()};
}

std::vector<Event> from_wire(const v1::Trace& trace) {
  check_lengths(trace.nodes_size(), trace.expanded(), trace.parents(), trace.g(), trace.f());
  std::vector<Event> events;
  events.reserve(trace.nodes_size());
  for (int i = 0; i < trace.nodes_size(); ++i) {
    events.push_back({trace.nodes(i), trace.parents(i), trace.g(i), trace.f(i),
                      trace.expanded(i) ? EventKind::expanded : EventKind::opened});
  }
  return events;
}

void throw_if_failed(const v1::Answers& answers) {
  if (!answers.has_failure()) return;
  fail(fault_of(static_cast<grpc::StatusCode>(answers.failure().code())), "query {}: {}",
       answers.first_query(), answers.failure().message());
}

void ResultReader::add_part(const v1::Path& part) { parts_.MergeFrom(part); }

Result& ResultReader::read(const v1::Result& result) {
  const v1::Path& path = result.path_in_parts() ? parts_ : result.path();
  const auto snapped = [](const v1::Place& place, double distance) {
    return place.has_id() ? std::optional(Snapped{place.id(), distance}) : std::nullopt;
  };
  result_ = {.outcome = outcome_of(result.outcome()),
             .cost = result.has_cost() ? result.cost() : kInfinity,
             .optimal = result.optimal(),
             .path = from_wire(path),
             .goal = result.has_goal() ? std::optional(result.goal()) : std::nullopt,
             .snapped_start = snapped(result.snapped_start(), result.snapped_start_distance()),
             .snapped_goal = snapped(result.snapped_goal(), result.snapped_goal_distance()),
             .method = from_wire(result.method()),
             .counters = {result.expanded(), result.opened()},
             .revision = result.revision(),
             .micros = result.micros(),
             .start = result.has_start() ? std::optional(result.start()) : std::nullopt,
             .legs = {result.legs().begin(), result.legs().end()},
             .stop_distances = {result.stop_distances().begin(), result.stop_distances().end()}};
  if (result.has_start_spot() && result_.snapped_start)
    result_.snapped_start->spot = {result.start_spot().x(), result.start_spot().y()};
  if (result.has_goal_spot() && result_.snapped_goal)
    result_.snapped_goal->spot = {result.goal_spot().x(), result.goal_spot().y()};
  parts_.Clear();
  return result_;
}

void ResultReader::read(const v1::Answers& answers, const Visit& visit) {
  throw_if_failed(answers);
  std::uint64_t query = answers.first_query();
  add_part(answers.path_part());
  read_columns(answers.columns(), query, visit);
  for (const v1::Result& result : answers.results()) visit(query++, read(result));
}

void ResultReader::read_columns(const v1::ResultColumns& columns, std::uint64_t first_query,
                                const Visit& visit) {
  check_lengths(columns.outcomes_size(), columns.costs(), columns.optimal(), columns.node_counts(),
                columns.arc_counts(), columns.goals(), columns.snapped_starts(), columns.snapped_goals(),
                columns.method_indexes(), columns.expanded(), columns.opened(), columns.micros());
  check_lengths(sum(columns.node_counts()), columns.nodes());
  check_lengths(sum(columns.arc_counts()), columns.arcs());
  check_lengths(2 * sum(columns.line_counts()), columns.lines());
  const auto is_node = [](std::int64_t number) { return number >= 0; };
  check_lengths(std::ranges::count_if(columns.snapped_starts(), is_node), columns.snapped_start_distances());
  check_lengths(std::ranges::count_if(columns.snapped_goals(), is_node), columns.snapped_goal_distances());
  std::vector<MethodInfo> methods;
  for (const v1::Method& method : columns.methods()) methods.push_back(from_wire(method));

  const NodeId* nodes = columns.nodes().data();
  const ArcId* arcs = columns.arcs().data();
  const double* lines = columns.lines().data();
  const double* start_distances = columns.snapped_start_distances().data();
  const double* goal_distances = columns.snapped_goal_distances().data();
  const auto snapped = [&](std::int64_t node, const double*& distances) {
    return is_node(node) ? std::optional(Snapped{static_cast<NodeId>(node), *distances++}) : std::nullopt;
  };
  for (int i = 0; i < columns.outcomes_size(); ++i) {
    result_.outcome = outcome_of(columns.outcomes(i));
    result_.cost = columns.costs(i);
    result_.optimal = columns.optimal(i);
    result_.path.nodes.assign(nodes, nodes + columns.node_counts(i));
    nodes += columns.node_counts(i);
    result_.path.arcs.assign(arcs, arcs + columns.arc_counts(i));
    arcs += columns.arc_counts(i);
    read_points(lines, i < columns.line_counts_size() ? columns.line_counts(i) : 0, result_.path.line);
    lines += 2 * result_.path.line.size();
    result_.goal = unless_negative(columns.goals(i));
    result_.snapped_start = snapped(columns.snapped_starts(i), start_distances);
    result_.snapped_goal = snapped(columns.snapped_goals(i), goal_distances);
    result_.method = methods.at(columns.method_indexes(i));
    result_.counters = {columns.expanded(i), columns.opened(i)};
    result_.revision = columns.revision();
    result_.micros = columns.micros(i);
    visit(first_query + i, result_);
  }
}

}  // namespace astar::wire
