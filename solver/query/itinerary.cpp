#include "solver/query/itinerary.h"

#include <algorithm>
#include <ranges>
#include <tuple>
#include <utility>

#include "solver/fail.h"
#include "solver/method/goal_distance.h"

namespace astar {
namespace {

constexpr std::size_t kMaxStops = 10'000;
constexpr std::size_t kMaxNodesOfLegs = std::size_t{1} << 27U;
// What is left of `max_cost` carries the rounding of the whole, as a share of that.
constexpr double kRoundingOfLimit = 1e-11;

bool has_path(const Result& result) { return result.cost != kInfinity; }

}  // namespace

Itinerary::Itinerary(QueryContext& query, Plan& plan, const Options& options, PathWriter write_path)
    : query_(query),
      plan_(plan),
      more_starts_(options.more_starts),
      via_(options.via),
      write_path_(std::move(write_path)) {
  check_end_count(more_starts_.size() + 1, "starts");
  if (via_.size() > kMaxStops)
    fail(Fault::over_limit, "via lists {} stops, past the limit of {}", via_.size(), kMaxStops);
  if (!via_.empty() && options.callback.estimate)
    reject(
        "via cannot take a callback for its heuristic, which knows only the way to the goals; name a plugin");
}

void Itinerary::begin(const std::optional<Snapped>& snapped_start) {
  // An engine may hold the last query's graph.
  if (query_.states.graph != nullptr) query_.engine.reset();
  query_.states = {};
  query_.rules.max_cost = query_.view->max_cost();
  legs_.clear();
  turn_ = best_turn_ = nodes_held_ = 0;
  spent_ = 0;
  is_exact_ = true;
  match(snapped_start);

  const auto& graph = query_.state_graph = query_.view->make_state_graph();
  if (graph) {
    std::vector<NodeId> ends = stops_;
    ends.insert(ends.end(), goals_.begin(), goals_.end());
    for (const Start& start : starts_) ends.push_back(start.node);
    graph->admit(ends);
  }
  carries_state_ = graph && !stops_.empty() && graph->worth_of_state() > 0;
  if (carries_state_ && plan_.is_held_to_own_method()) {
    reject(
        "algorithm {} cannot take via where the way on from a stop depends on the way to it; use auto or "
        "astar",
        name_of(query_.algorithm));
  }
  takes_turns_ = starts_.size() > 1 && !carries_state_ &&
                 (!graph || plan_.takes_starts_in_turn(starts_.size(), stops_.empty() ? goals_.size() : 1));
  aim();
}

void Itinerary::match(const std::optional<Snapped>& snapped_start) {
  const MapView& view = *query_.view;
  first_start_ = query_.start;
  goals_ = query_.goals;
  starts_.clear();
  if (view.is_usable(first_start_)) starts_.push_back({first_start_, 0, snapped_start});
  for (std::uint32_t position = 1; position <= more_starts_.size(); ++position) {
    const Match start = view.match(more_starts_[position - 1], "start");
    if (view.is_usable(start.node)) starts_.push_back({start.node, position, reported(view, start)});
  }
  if (starts_.empty()) starts_.push_back({first_start_, 0, snapped_start});
  stops_.clear();
  stop_distances_.clear();
  for (const Place& place : via_) {
    const Match stop = view.match(place, "stop");
    if (const std::optional<Snapped> moved = reported(view, stop)) {
      stop_distances_.resize(via_.size());
      stop_distances_[stops_.size()] = moved->distance;
    }
    stops_.push_back(stop.node);
  }
}

void Itinerary::aim() {
  leg_starts_.clear();
  if (!legs_.empty()) {
    leg_starts_.push_back(stops_[legs_.size() - 1]);
  } else if (takes_turns_) {
    leg_starts_.push_back(starts_[turn_].node);
  } else {
    for (const Start& start : starts_) leg_starts_.push_back(start.node);
  }
  query_.start = leg_starts_.front();
  query_.goals = is_last_leg() ? goals_ : std::vector{stops_[legs_.size()]};
  const MapView& view = *query_.view;
  if (spent_ > 0)
    query_.rules.max_cost =
        std::max((view.max_cost() * (1 + kRoundingOfLimit)) - (spent_ / view.unit()), 0.0);

  const bool uses_states = (carries_state_ || leg_starts_.size() > 1) && view.is_usable(query_.start);
  StateQuery& states = query_.states;
  if (uses_states != (states.graph != nullptr)) query_.engine.reset();
  states = {.graph = uses_states ? query_.state_graph.get() : nullptr};
  if (!uses_states) return;
  if (legs_.empty()) {
    for (const NodeId start : leg_starts_) states.departures.push_back({states.graph->start_at(start), 0});
  } else {
    for (const Way& way : legs_.back())
      states.departures.push_back({states.graph->after_stop(way.state), (way.total - spent_) / view.unit()});
  }
  if (carries_state_ && !is_last_leg() && view.is_usable(query_.goals[0]))
    states.graph->states_at(query_.goals[0], states.awaited);
}

bool Itinerary::go_on(Result& result) {
  if (takes_turns_ && legs_.empty() && try_next_start(result)) return true;
  const bool goes_on = result.outcome == Outcome::found && !is_last_leg();
  is_exact_ = is_exact_ && result.method.exact;
  if (has_path(result)) add_leg(result);
  if (goes_on) {
    aim();
  } else {
    conclude(result);
  }
  return goes_on;
}

// After the last start, it leaves the best result of all.
bool Itinerary::try_next_start(Result& result) {
  const double remoteness = result.outcome == Outcome::partial
                                ? GoalDistance(query_.view->map(), query_.goals).remoteness(query_.end)
                                : 0;
  // A limit that stopped one search leaves it open whether there is a path, or a cheaper one.
  const auto rank = [](const Result& each, double how_far) {
    return std::tuple(!has_path(each), each.outcome == Outcome::partial, how_far, each.cost,
                      each.outcome != Outcome::limit_reached);
  };
  if (result.outcome != Outcome::found && query_.counters.expanded >= query_.rules.max_expansions)
    is_exact_ = false;
  if (turn_ == 0 || rank(result, remoteness) < rank(best_, best_remoteness_)) {
    best_ = result;
    best_remoteness_ = remoteness;
    best_turn_ = turn_;
  }
  if (++turn_ < starts_.size()) {
    aim();
    return true;
  }
  best_.counters = result.counters;
  best_.micros = result.micros;
  result = std::move(best_);
  return false;
}

void Itinerary::add_leg(Result& result) {
  std::vector<Way> ways;
  if (query_.states.graph != nullptr) {
    ways = ways_over_states(result.outcome == Outcome::found);
  } else {
    ways.push_back({legs_.empty() ? best_turn_ : 0, result.cost, std::move(result.path)});
  }
  for (Way& way : ways) {
    way.total = way.cost + (legs_.empty() ? 0 : legs_.back()[way.after].total);
    nodes_held_ += way.path.nodes.size() + way.path.line.size();
  }
  if (nodes_held_ > kMaxNodesOfLegs)
    fail(Fault::over_limit, "the first {} legs have more nodes than the limit of {}", legs_.size() + 1,
         kMaxNodesOfLegs);
  spent_ = std::ranges::min(ways | std::views::transform(&Way::total));
  legs_.push_back(std::move(ways));
}

std::vector<Itinerary::Way> Itinerary::ways_over_states(bool reached_stop) {
  std::vector<StateId> ends = query_.states.awaited;
  if (ends.empty() || !reached_stop) ends = {engine().state_of(query_.end)};
  std::vector<Way> ways;
  for (const StateId end : ends) {
    if (engine().cost_to(end) == kInfinity) continue;
    auto [departure, cost, route] = engine().way_to(end);
    query_.route = std::move(route);
    query_.cost = cost;
    Path path;
    // The view does not know what it cost to turn at the stop.
    const double written = write_path_(path);
    if (query_.form == PathForm::none) path.clear();
    ways.push_back({departure, (query_.smooth ? written : cost) * query_.view->unit(), std::move(path), end});
  }
  return ways;
}

void Itinerary::conclude(Result& result) const {
  result.start.reset();
  result.legs.clear();
  result.stop_distances = stop_distances_;
  result.path.clear();
  result.snapped_start = more_starts_.empty() ? starts_[0].snapped : std::nullopt;
  if (!has_path(result)) return;
  const std::size_t start = retrace(0, [&](const Way& way) {
    append(result.path, way.path, query_.view->map());
    if (!stops_.empty()) result.legs.push_back(way.cost);
  });
  if (!more_starts_.empty()) result.start = starts_[start].position;
  result.snapped_start = starts_[start].snapped;
  result.cost = spent_;
  result.method.exact = is_exact_;
  result.optimal = result.optimal && is_exact_;
}

std::size_t Itinerary::retrace(std::size_t way, const std::function<void(const Way&)>& visit) const {
  std::vector<const Way*> taken(legs_.size());
  for (std::size_t leg = legs_.size(); leg-- > 0; way = taken[leg]->after) taken[leg] = &legs_[leg][way];
  for (const Way* each : taken) visit(*each);
  return way;
}

Path Itinerary::path_so_far(bool has_route) const {
  const bool has_choice = has_route && !legs_.empty() && legs_.back().size() > 1;
  Path path;
  retrace(has_choice ? engine().lead_of(engine().state_of(engine().latest())).departure : 0,
          [&](const Way& way) { append(path, way.path, query_.view->map()); });
  return path;
}

}  // namespace astar
