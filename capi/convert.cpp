#include "capi/convert.h"

#include <utility>

#include "capi/boundary.h"

namespace astar::capi {
namespace {

static_assert(ASTAR_LIMIT_REACHED == static_cast<int>(Outcome::limit_reached));
static_assert(ASTAR_CONSISTENT == static_cast<int>(Promise::consistent));
static_assert(ASTAR_PATH_NONE == static_cast<int>(PathForm::none));

template <class Enum>
Enum to_enum(std::uint32_t value, Enum last, const char* name) {
  const auto highest = static_cast<std::uint32_t>(last);
  if (value > highest) reject("{} is {}; it must be from 0 to {}", name, value, highest);
  return static_cast<Enum>(value);
}

template <class Number>
std::optional<Number> to_limit(Number value, Number unlimited) {
  return value == unlimited ? std::nullopt : std::optional(value);
}

Algorithm to_algorithm(const char* name) {
  return name == nullptr ? Algorithm::automatic : parse_algorithm(name);
}

const astar_point* spot_of(const std::optional<Snapped>& end) {
  return end && end->spot ? same_layout<astar_point>(&*end->spot) : nullptr;
}

// The public struct, and the memory that it points into.
struct OwnedResult : astar_result {
  explicit OwnedResult(Result&& result) : astar_result{}, source(std::move(result)) {
    outcome = static_cast<astar_outcome>(source.outcome);
    optimal = source.optimal;
    cost = source.cost;
    path = source.path.nodes.data();
    path_length = source.path.nodes.size();
    arcs = source.path.arcs.data();
    arc_count = source.path.arcs.size();
    line = same_layout<astar_point>(source.path.line.data());
    line_length = source.path.line.size();
    goal = source.goal.value_or(ASTAR_NONE);
    start = source.start.value_or(ASTAR_NONE);
    legs = source.legs.data();
    leg_count = source.legs.size();
    stop_distances = source.stop_distances.data();
    stop_distance_count = source.stop_distances.size();
    const Snapped first = source.snapped_start.value_or(Snapped{ASTAR_NONE});
    const Snapped end = source.snapped_goal.value_or(Snapped{ASTAR_NONE});
    snapped_start = first.node;
    snapped_start_distance = first.distance;
    snapped_goal = end.node;
    snapped_goal_distance = end.distance;
    algorithm = c_name(source.method.algorithm);
    heuristic = source.method.heuristic.c_str();
    expanded = source.counters.expanded;
    opened = source.counters.opened;
    revision = source.revision;
    micros = source.micros;
    start_spot = spot_of(source.snapped_start);
    goal_spot = spot_of(source.snapped_goal);
    if (const std::optional<Journey>& made = source.path.journey) {
      streets.reserve(made->streets.size());
      for (const Street& street : made->streets)
        streets.push_back({street.way, street.name.c_str(), street.metres});
      totals = {made->seconds, made->metres, streets.data(), streets.size(), kOpenStreetMapCredit};
      journey = &totals;
    }
  }

  Result source;
  std::vector<State> state_path;
  std::vector<astar_street> streets;
  astar_journey totals{};
};

}  // namespace

Place to_place(const astar_place& place) {
  switch (place.kind) {
    case ASTAR_PLACE_POINT:
      return Point{place.point.x, place.point.y};
    case ASTAR_PLACE_NAME:
      return std::string(&required(place.name, "a place's name"), place.name_length);
    case ASTAR_PLACE_NODE:
      return place.node;
    case ASTAR_PLACE_VOXEL:
      return Point3{place.point.x, place.point.y, static_cast<double>(static_cast<std::int32_t>(place.node))};
    default:
      reject("a place has the kind {}; make it with astar_at, astar_named or astar_at_node", place.kind);
  }
}

std::vector<Place> to_places(const astar_place* places, std::size_t count, const char* name) {
  const auto given = array(places, count, name);
  std::vector<Place> converted;
  converted.reserve(count);
  for (const astar_place& place : given) converted.push_back(to_place(place));
  return converted;
}

Goals::Goals(const astar_place* goals, std::size_t count) {
  if (count == 1) {
    only_ = to_place(required(goals, "goals"));
  } else {
    several_ = to_places(goals, count, "goals");
  }
}

std::optional<Moves> to_moves(const char* name) {
  return name == nullptr ? std::nullopt : std::optional(parse_moves(name));
}

Direction to_direction(std::uint32_t direction) { return to_enum(direction, Direction::to, "direction"); }

Travel to_travel(const astar_options& options) {
  return {.moves = to_moves(options.moves),
          .world = options.world,
          .avoid = to_places(options.avoid, options.avoid_count, "options.avoid"),
          .agent_size = options.agent_size,
          .radius = options.radius,
          .snap = options.snap,
          .max_cost = to_limit(options.max_cost, kInfinity),
          .terrain = text(options.terrain),
          .turn_cost = options.turn_cost,
          .clearance = {options.clearance, options.clearance_cost}};
}

Options to_options(const astar_options& options) {
  Options converted{to_travel(options)};
  converted.algorithm = to_algorithm(options.algorithm);
  if (options.heuristic != nullptr) converted.heuristic = options.heuristic;
  if (options.estimate != nullptr) {
    converted.callback.promise = to_enum(options.promise, Promise::consistent, "options.promise");
    converted.callback.estimate = [estimate = options.estimate, user = options.estimate_user](
                                      std::span<const NodeId> nodes, double* estimates) {
      check_callback(estimate(user, nodes.data(), nodes.size(), estimates), "estimate");
    };
  }
  converted.weight = options.weight;
  converted.via = to_places(options.via, options.via_count, "options.via");
  converted.more_starts = to_places(options.more_starts, options.more_start_count, "options.more_starts");
  converted.within = options.within;
  converted.partial = options.partial;
  converted.smooth = options.smooth;
  converted.max_expansions = to_limit(options.max_expansions, kUnlimited);
  converted.path = to_enum(options.path_form, PathForm::none, "options.path_form");
  return converted;
}

ImplicitOptions to_options(const astar_implicit& graph) {
  return {.algorithm = to_algorithm(graph.algorithm),
          .promise = graph.estimate == nullptr ? Promise::consistent
                                               : to_enum(graph.promise, Promise::consistent, "graph.promise"),
          .weight = graph.weight,
          .max_cost = to_limit(graph.max_cost, kInfinity),
          .max_expansions = to_limit(graph.max_expansions, kUnlimited),
          .max_bytes = graph.max_bytes};
}

astar_result* new_result(Result&& result) { return new OwnedResult(std::move(result)); }

astar_result* new_result(const ImplicitResult& result, Algorithm algorithm, bool estimated) {
  auto owned = std::make_unique<OwnedResult>(Result{
      .outcome = result.outcome,
      .cost = result.cost,
      .optimal = result.optimal,
      .method = {algorithm == Algorithm::greedy ? algorithm : Algorithm::astar, estimated ? "callback" : ""},
      .counters = result.counters,
      .micros = result.micros});
  owned->state_path = result.path;
  owned->states = owned->state_path.data();
  owned->path_length = result.path.size();
  return owned.release();
}

}  // namespace astar::capi

const char* astar_outcome_name(uint32_t outcome) {
  return outcome > ASTAR_LIMIT_REACHED ? nullptr : astar::capi::c_name(static_cast<astar::Outcome>(outcome));
}

void astar_result_free(astar_result* result) { delete static_cast<astar::capi::OwnedResult*>(result); }
