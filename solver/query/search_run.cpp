#include "solver/query/search_run.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "solver/fail.h"
#include "solver/map/nearest_cells.h"
#include "solver/query/grid_path.h"
#include "solver/query/write_path.h"

namespace astar {
namespace {

constexpr std::size_t kMaxGoals = 1'000'000;
// Nodes that `within` brings in, counted again for each goal.
constexpr std::size_t kMaxEntrances = std::size_t{1} << 24U;
constexpr std::uint64_t kExpansionsPerLookUp = 32;
// About how many of A*'s expansions fit in the time of a long jump.
constexpr std::uint64_t kExpansionsPerJump = 16;
// Bounds the events that are kept only to find the nearest node.
constexpr std::uint64_t kWatchedSlice = 1024;
// About how many cells can be looked at in the time of one expansion.
constexpr double kLooksPerExpansion = 8;

std::optional<Snapped> reported(const Match& match) {
  return match.distance ? std::optional(Snapped{match.node, *match.distance}) : std::nullopt;
}

}  // namespace

Search::Run::Run(const Solver& solver, Snapshot revision, const Options& options, Tracing tracing)
    : solver_(solver),
      setting_(std::move(revision), options),
      plan_(solver, setting_, options, tracing),
      traced_(tracing == Tracing::on),
      partial_(options.partial),
      limited_(options.max_cost || options.max_expansions),
      smooth_(options.smooth),
      within_(options.within / setting_.unit()),
      form_(options.path),
      target_(setting_.map()) {
  result_.revision = setting_.revision().number();
}

void Search::Run::start(const Place& from, std::span<const Place> goals) {
  leg_ = Leg::done;
  engine_is_live_ = false;
  target_.estimator.end();
  events_.clear();
  result_.counters = {};
  result_.goal = std::nullopt;
  locate_ends(from, goals);

  if (!setting_.is_usable(start_)) return finish_without_path(Outcome::start_blocked);
  // An index needs no help to say "unreachable".
  const bool any_usable =
      gather_goals(!partial_ && within_ == 0 && plan_.algorithm_for(centres_.size()) == Algorithm::index);
  // A trace must show the flood. But goals out of reach steer the estimates, and so would change a path.
  if (traced_ && target_.goals.nodes().empty()) gather_goals(true);
  const bool any_in_reach = !target_.goals.nodes().empty();
  if (partial_ && (limited_ || traced_)) return begin_leg(Leg::watched);
  if (any_in_reach) return begin_leg(Leg::to_goals);
  if (partial_) return begin_leg(gather_stand_ins() ? Leg::to_stand_ins : Leg::flood);
  finish_without_path(any_usable ? Outcome::unreachable : Outcome::goal_blocked);
}

void Search::Run::locate_ends(const Place& from, std::span<const Place> goals) {
  if (goals.empty()) reject("the query has no goal");
  if (goals.size() > kMaxGoals)
    fail(Fault::over_limit, "{} goals are past the limit of {}", goals.size(), kMaxGoals);
  const Match start = setting_.match(from, "start");
  start_ = start.node;
  goal_matches_.clear();
  centres_.clear();
  for (const Place& goal : goals)
    centres_.push_back(goal_matches_.emplace_back(setting_.match(goal, "goal")).node);
  result_.snapped_start = reported(start);
  result_.snapped_goal = goals.size() == 1 ? reported(goal_matches_.front()) : std::nullopt;
}

// Keeps the goals that are worth a search. Returns whether any was usable at all.
bool Search::Run::gather_goals(bool even_out_of_reach) {
  bool any_usable = false;
  const auto consider = [&](NodeId node, std::uint32_t owner) {
    if (!setting_.is_usable(node)) return;
    any_usable = true;
    if (even_out_of_reach || setting_.may_reach(start_, node)) target_.goals.add(node, owner);
  };
  target_.goals.clear();
  std::size_t entrance_count = 0;
  for (std::uint32_t owner = 0; owner < centres_.size(); ++owner) {
    if (within_ == 0) {
      consider(centres_[owner], owner);
      continue;
    }
    if (entrance_count > kMaxEntrances) {
      fail(Fault::over_limit,
           "within gives the first {} of {} goals {} nodes to stop at, past the limit of {}", owner,
           centres_.size(), entrance_count, kMaxEntrances);
    }
    const std::vector<NodeId> nodes = entrances(setting_, start_, centres_[owner], within_);
    entrance_count += nodes.size();
    for (const NodeId node : nodes) consider(node, owner);
    any_usable = any_usable || setting_.has_usable_node_within(centres_[owner], within_);
  }
  return any_usable;
}

// Looks only as far from the goals as is cheaper than flooding the start's component.
bool Search::Run::gather_stand_ins() {
  const Grid* grid = setting_.grid();
  if (grid == nullptr) return false;
  const Components& components = setting_.components();
  const double looks =
      kLooksPerExpansion * static_cast<double>(components.cells_in(components.component(grid->slot(start_))));
  NearestCells nearest(*grid, std::sqrt(looks / static_cast<double>(centres_.size())) / 2);
  for (const NodeId centre : centres_) {
    nearest.look_around(
        centre, [&](NodeId cell) { return setting_.is_usable(cell) && setting_.may_reach(start_, cell); });
  }
  for (const NodeId cell : nearest.cells()) target_.goals.add(cell, 0);
  return !nearest.cells().empty();
}

void Search::Run::begin_leg(Leg leg) {
  begin_leg(leg, leg == Leg::flood ? Algorithm::astar : plan_.algorithm_for(target_.goals.nodes().size()));
}

void Search::Run::begin_leg(Leg leg, Algorithm algorithm) {
  const std::span<const NodeId> goals = target_.goals.nodes();
  Method& method = result_.method;
  method.moves = setting_.moves();
  method.algorithm = algorithm;
  if (method.algorithm == Algorithm::index) {
    method.heuristic.clear();
    method.exact = !smooth_;
    nearest_ = {0, kInfinity, goals.front()};
    goals_compared_ = 0;
    leg_ = leg;
    return;
  }

  Rules rules = plan_.limits();
  if (leg == Leg::flood) {
    target_.estimator.end();
    target_.goals.clear();
  } else {
    rules = plan_.aim(target_.estimator, start_, goals.empty() ? centres_ : goals);
  }
  const bool notes_nearest = leg == Leg::watched || leg == Leg::flood;
  rules.visit_all_within_cost = notes_nearest;
  rules.max_expansions -= std::min(result_.counters.expanded, rules.max_expansions);
  method.heuristic = target_.estimator.name();
  method.exact = rules.is_exact() && !smooth_;
  nearest_ = {kInfinity, 0, start_};
  goal_distance_.reset();
  if (notes_nearest) goal_distance_.emplace(setting_, centres_);

  const std::pair kind(method.algorithm == Algorithm::jps ? Stride::jumps : Stride::steps,
                       traced_ || notes_nearest ? Tracing::on : Tracing::off);
  if (!engine_ || kind != engine_kind_) {
    engine_.reset();  // first, so that one search never holds two leases
    engine_ = make_engine(solver_, setting_, target_, kind.first, kind.second, events_);
    engine_kind_ = kind;
  }
  engine_->begin(start_, rules);
  engine_is_live_ = true;
  leg_ = leg;
}

bool Search::Run::advance(std::uint64_t budget) {
  events_.clear();
  while (leg_ != Leg::done) {
    Status status = Status::running;
    if (result_.method.algorithm == Algorithm::index) {
      if (!compare_goals(budget)) break;
      look_up();
      continue;
    }
    budget -= run_engine(budget, status);
    if (status != Status::running) {
      end_leg(status);
    } else if (budget == 0) {
      break;
    }
  }
  if (traced_ && setting_.unit() != 1) {
    for (Event& event : events_) {
      event.g *= setting_.unit();
      event.f *= setting_.unit();
    }
  }
  return leg_ == Leg::done;
}

// Returns how much of the budget it spent.
std::uint64_t Search::Run::run_engine(std::uint64_t budget, Status& status) {
  if (!goal_distance_) {
    const bool jumps = engine_kind_ == std::pair(Stride::jumps, Tracing::off);
    status = engine_->advance(jumps && budget > 1 ? (budget / kExpansionsPerJump) + 1 : budget);
    return budget == kUnlimited ? 0 : budget;
  }
  if (!traced_) events_.clear();
  const std::size_t seen = events_.size();
  const std::uint64_t slice = std::min(budget, kWatchedSlice);
  status = engine_->advance(slice);
  for (const Event& event : std::span(events_).subspan(seen)) {
    if (event.kind != EventKind::expanded) continue;
    const auto node = static_cast<NodeId>(event.node);
    const double remoteness = goal_distance_->remoteness(node);
    if (std::tie(remoteness, event.g) < std::tie(nearest_.remoteness, nearest_.cost))
      nearest_ = {remoteness, event.g, node};
  }
  return slice;
}

void Search::Run::end_leg(Status status) {
  result_.counters = progress().counters;
  engine_is_live_ = false;
  const Skipped skipped = status == Status::found ? Skipped{} : engine_->skipped();
  const bool hit_limit = status == Status::out_of_expansions || skipped.too_dear;
  futile_ =
      futile_ || (status == Status::exhausted && !hit_limit && leg_ != Leg::watched && leg_ != Leg::flood);

  NodeId end = nearest_.node;
  if (status == Status::found) {
    end = engine_->latest();
  } else if (!partial_) {
    return finish_without_path(hit_limit ? Outcome::limit_reached : Outcome::unreachable);
  } else if (leg_ == Leg::to_goals || leg_ == Leg::to_stand_ins ||
             (status == Status::exhausted && skipped.dead_ends)) {
    return begin_leg(Leg::flood);
  }
  engine_->route(end, route_);
  if (loses_gamble()) return begin_leg(leg_, Algorithm::astar);
  finish_with_path(status == Status::found && leg_ != Leg::to_stand_ins ? Outcome::found : Outcome::partial,
                   end, std::nullopt);
}

bool Search::Run::loses_gamble() const {
  const Algorithm algorithm = result_.method.algorithm;
  if (!plan_.is_gamble(algorithm)) [[likely]]
    return false;
  const Avoided& avoided = setting_.avoided();
  const Grid* grid = setting_.grid();
  if (grid == nullptr)
    return std::ranges::any_of(route_.nodes, [&](NodeId node) { return avoided.contains(node); });
  if (algorithm == Algorithm::jps && !meets_no_weighted_cell(*grid, route_.nodes)) return true;
  return !keeps_clear(*grid, setting_.moves(), avoided, route_.nodes);
}

// Returns whether the cheapest is known.
bool Search::Run::compare_goals(std::uint64_t budget) {
  const std::span<const NodeId> goals = target_.goals.nodes();
  if (goals.size() == 1) return true;
  const std::size_t end =
      std::min<std::uint64_t>(goals.size(), goals_compared_ + 1 + (budget / kExpansionsPerLookUp));
  for (; goals_compared_ < end; ++goals_compared_) {
    const double cost = plan_.cursor().find(start_, goals[goals_compared_], nullptr);
    if (cost < nearest_.cost) nearest_ = {0, cost, goals[goals_compared_]};
  }
  return end == goals.size();
}

void Search::Run::look_up() {
  const NodeId goal = nearest_.node;
  const bool needs_route = form_ != PathForm::none || smooth_ || plan_.is_gamble(Algorithm::index);
  const double cost = plan_.cursor().find(start_, goal, needs_route ? &route_ : nullptr);
  if (cost == kInfinity) return partial_ ? begin_leg(Leg::flood) : finish_without_path(Outcome::unreachable);
  if (cost > setting_.max_cost() * (1 + kRounding)) return finish_without_path(Outcome::limit_reached);
  if (loses_gamble()) return begin_leg(leg_, Algorithm::astar);
  finish_with_path(leg_ == Leg::to_goals ? Outcome::found : Outcome::partial, goal, cost);
}

void Search::Run::finish_without_path(Outcome outcome) {
  if (leg_ == Leg::done) {  // answered before any leg began
    const Algorithm algorithm = plan_.algorithm_for(centres_.size());
    result_.method = {algorithm, std::string(algorithm == Algorithm::index ? "" : plan_.heuristic_name()),
                      setting_.moves(), true};
  }
  leg_ = Leg::done;
  result_.outcome = outcome;
  result_.cost = kInfinity;
  result_.optimal = outcome != Outcome::limit_reached;
  result_.path.clear();
  result_.arcs.clear();
}

// Without a known cost, the route is priced step by step: a label can be out of date once a node is reopened.
void Search::Run::finish_with_path(Outcome outcome, NodeId end, std::optional<double> known_cost) {
  leg_ = Leg::done;
  result_.outcome = outcome;
  result_.optimal = outcome == Outcome::found && result_.method.exact;
  if (outcome == Outcome::found) {
    const std::uint32_t owner = target_.goals.owner(end);
    result_.goal = owner;
    result_.snapped_goal = reported(goal_matches_[owner]);
  }
  result_.cost = write_path(setting_, route_, {form_, smooth_}, known_cost, result_) * setting_.unit();
}

void Search::Run::note_if_futile() {
  if (!std::exchange(futile_, false) || traced_ || setting_.grid() == nullptr || !setting_.avoided().empty())
    return;
  setting_.note_futile_search(result_.micros);
}

Progress Search::Run::progress() const {
  Progress progress = engine_is_live_ ? engine_->progress() : Progress{};
  progress.counters.expanded += result_.counters.expanded;
  progress.counters.opened += result_.counters.opened;
  progress.bound *= setting_.unit();
  if (leg_ == Leg::done && result_.cost != kInfinity) progress.bound = result_.cost;
  return progress;
}

std::vector<NodeId> Search::Run::best_path() const {
  if (!engine_is_live_) return leg_ == Leg::done ? result_.path : std::vector<NodeId>();
  Route route;
  engine_->route(engine_->latest(), route);
  // Jumps that are tried first do not see what is avoided.
  if (plan_.is_gamble(result_.method.algorithm) &&
      !keeps_clear(*setting_.grid(), setting_.moves(), setting_.avoided(), route.nodes)) {
    return {start_};
  }
  Result way;
  write_path(setting_, route, {}, 0, way);
  return std::move(way.path);
}

}  // namespace astar
