#include "solver/method/partial_path.h"

#include <algorithm>
#include <tuple>

namespace astar {
namespace {

// Bounds the events that are kept only to find the nearest node.
constexpr std::uint64_t kWatchedSlice = 1024;
// Around more goals than this, looking for the nearest nodes can take longer than a flood.
constexpr std::size_t kMaxGoalsToLookAround = 1024;

}  // namespace

MethodInfo NearestSearch::info() const {
  return is_flooding_ ? query_.info_for(Algorithm::astar, "", true) : AStar::info();
}

void NearestSearch::begin() {
  is_flooding_ = false;
  const std::vector<NodeId>& usable = query_.target.goals.nodes();
  watch(query_.aim_at(usable.empty() ? query_.goals : usable));
}

void NearestSearch::begin_flood() {
  is_flooding_ = true;
  query_.target.clear();
  watch({.max_cost = query_.rules.max_cost, .max_expansions = query_.rules.max_expansions});
}

void NearestSearch::watch(Rules rules) {
  rules.visit_all_within_cost = true;
  nearest_ = {kInfinity, 0, query_.start};
  goal_distance_.emplace(query_.view->map(), query_.goals);
  start_engine(rules, Tracing::on);
}

std::optional<Outcome> NearestSearch::advance(std::uint64_t budget) {
  std::vector<Event>& events = query_.events;
  do {
    const std::size_t seen = events.size();
    const std::uint64_t slice = std::min(budget, kWatchedSlice);
    const Status status = query_.engine->advance(slice);
    for (const Event& event : std::span(events).subspan(seen)) {
      if (event.kind != EventKind::expanded) continue;
      const auto node = static_cast<NodeId>(event.node);
      const double remoteness = goal_distance_->remoteness(node);
      if (std::tie(remoteness, event.g) < std::tie(nearest_.remoteness, nearest_.cost))
        nearest_ = {remoteness, event.g, node};
    }
    if (query_.tracing == Tracing::off) events.clear();
    if (status != Status::running) return conclude(status);
    budget -= slice;
  } while (budget > 0);
  return std::nullopt;
}

std::optional<Outcome> NearestSearch::conclude(Status status) {
  stop_engine();
  // The nearest node may lie among those that the heuristic called dead ends.
  if (status == Status::exhausted && query_.engine->skipped().dead_ends) {
    begin_flood();
    return std::nullopt;
  }
  take_route_to(status == Status::found ? query_.engine->latest() : nearest_.node);
  return status == Status::found ? Outcome::found : Outcome::partial;
}

void PartialPath::begin() {
  // Under a limit the nearest node can be any that A* expands, and a trace must show one search. The map
  // names the nearest nodes for one start only.
  const bool watches = query_.has_limit() || query_.tracing == Tracing::on || query_.states.graph != nullptr;
  stage_ = watches ? Stage::watching : Stage::to_goals;
  switch_to(watches ? nearest_search_ : *first_);
}

std::optional<Outcome> PartialPath::advance(std::uint64_t budget) {
  const std::optional<Outcome> outcome = current_->advance(budget);
  if (!outcome || stage_ == Stage::watching) return outcome;
  if (outcome == Outcome::found) return stage_ == Stage::to_goals ? Outcome::found : Outcome::partial;
  // A callback cannot guide a search to any goals but the caller's.
  const bool looks_around = !query_.callback.estimate && query_.goals.size() <= kMaxGoalsToLookAround;
  if (stage_ == Stage::flooding)
    return looks_around && head_for(nearest_search_.remoteness()) ? std::nullopt : outcome;
  if (stage_ == Stage::to_goals && looks_around &&
      head_for(query_.view->least_remoteness(query_.start, query_.goals))) {
    return std::nullopt;
  }
  // A second flood can only follow a heuristic that wrongly called the way a dead end, and is final.
  stage_ = stage_ == Stage::to_nearest ? Stage::watching : Stage::flooding;
  current_ = &nearest_search_;
  nearest_search_.begin_flood();
  return std::nullopt;
}

// Returns false if the map does not name the nodes at that remoteness.
bool PartialPath::head_for(std::optional<double> remoteness) {
  const std::vector<NodeId> nodes =
      remoteness ? query_.view->nodes_at(*remoteness, query_.goals) : std::vector<NodeId>();
  if (nodes.empty()) return false;
  query_.target.clear();
  for (const NodeId node : nodes) query_.target.goals.add(node, 0);
  stage_ = stage_ == Stage::flooding ? Stage::to_nearest : Stage::to_guess;
  switch_to(*first_);
  return true;
}

}  // namespace astar
