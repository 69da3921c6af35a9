#include "solver/query/search.h"

#include <utility>

#include "solver/fail.h"
#include "solver/query/plan.h"
#include "solver/stopwatch.h"

namespace astar {
namespace {

constexpr std::size_t kMaxGoals = 1'000'000;
// Nodes that `within` brings in, counted again for each goal.
constexpr std::size_t kMaxEntrances = std::size_t{1} << 24U;

std::optional<Snapped> reported(const Match& match) {
  return match.distance ? std::optional(Snapped{match.node, *match.distance}) : std::nullopt;
}

}  // namespace

// Takes one query from its places to its result, with whichever method the plan picks.
struct Search::Run {
  Run(const Solver& solver, Snapshot revision, const Options& options, Tracing tracing)
      : query(solver.plugins(), solver.workspaces(), std::move(revision), options, options, tracing),
        view(*query.view),
        plan(query) {
    result.revision = query.revision->number();
  }

  void start(const Place& from, std::span<const Place> goals) {
    running = nullptr;
    query.target.clear();
    query.events.clear();
    query.counters = {};
    query.effort = 0;
    match_ends(from, goals);
    const bool can_start = view.is_usable(query.start);
    const bool any_usable = can_start && gather_goals();
    Method& method = plan.method_for(query.target.goals.nodes().size());
    if (!can_start) return finish(method, Outcome::start_blocked);
    if (query.target.goals.nodes().empty() && !query.partial)
      return finish(method, any_usable ? Outcome::unreachable : Outcome::goal_blocked);
    method.begin();
    running = &method;
  }

  void match_ends(const Place& from, std::span<const Place> goals) {
    if (goals.empty()) reject("the query has no goal");
    if (goals.size() > kMaxGoals)
      fail(Fault::over_limit, "{} goals are past the limit of {}", goals.size(), kMaxGoals);
    const Match start = view.match(from, "start");
    query.start = start.node;
    query.goals.clear();
    moved_goals.clear();
    for (const Place& place : goals) {
      const Match goal = view.match(place, "goal");
      query.goals.push_back(goal.node);
      if (!goal.distance) continue;
      moved_goals.resize(query.goals.size());
      moved_goals.back() = reported(goal);
    }
    result.snapped_start = reported(start);
    result.snapped_goal = goals.size() == 1 ? moved_goal(0) : std::nullopt;
  }

  std::optional<Snapped> moved_goal(std::size_t goal) const {
    return goal < moved_goals.size() ? moved_goals[goal] : std::nullopt;
  }

  // Lists the nodes where the search may stop. Returns whether any usable node counts as a goal, which with
  // `within` may be so even if the way to it is walled off.
  bool gather_goals() {
    GoalSet& usable = query.target.goals;
    bool any_usable = false;
    std::size_t entrance_count = 0;
    for (std::uint32_t goal = 0; goal < query.goals.size(); ++goal) {
      const NodeId centre = query.goals[goal];
      if (query.within == 0) {
        if (view.is_usable(centre)) usable.add(centre, goal);
        continue;
      }
      if (entrance_count > kMaxEntrances) {
        fail(Fault::over_limit,
             "within gives the first {} of {} goals {} nodes to stop at, past the limit of {}", goal,
             query.goals.size(), entrance_count, kMaxEntrances);
      }
      for (const NodeId node : view.entrances(query.start, centre, query.within)) {
        ++entrance_count;
        if (view.is_usable(node)) usable.add(node, goal);
      }
      any_usable = any_usable || !usable.nodes().empty() || view.has_usable_node_within(centre, query.within);
    }
    return any_usable;
  }

  bool advance(std::uint64_t budget) {
    query.events.clear();
    while (running != nullptr) {
      if (const std::optional<Outcome> outcome = running->advance(budget)) finish(*running, *outcome);
      if (budget != kUnlimited) break;
    }
    if (view.unit() != 1) {
      for (Event& event : query.events) {
        event.g *= view.unit();
        event.f *= view.unit();
      }
    }
    return running == nullptr;
  }

  void finish(const Method& method, Outcome outcome) {
    running = nullptr;
    plan.learn();
    const bool has_path = outcome == Outcome::found || outcome == Outcome::partial;
    result.outcome = outcome;
    result.method = method.info();
    result.counters = query.counters;
    result.optimal =
        outcome == Outcome::found ? result.method.exact : !has_path && outcome != Outcome::limit_reached;
    result.goal =
        outcome == Outcome::found ? std::optional(query.target.goals.owner(query.end)) : std::nullopt;
    if (result.goal) result.snapped_goal = moved_goal(*result.goal);
    result.cost = has_path ? write_path() * view.unit() : kInfinity;
    if (!has_path || query.form == PathForm::none) result.path.clear();
  }

  // Returns the cost.
  double write_path() {
    if (query.smooth)
      return view.smooth(result.path, view.write_path(query.route, query.cost, PathForm::full, result.path));
    if (query.cost && query.form == PathForm::none) return *query.cost;
    return view.write_path(query.route, query.cost, query.form, result.path);
  }

  QueryContext query;
  MapView& view;
  Plan plan;
  Method* running = nullptr;
  std::vector<std::optional<Snapped>> moved_goals;  // by goal, up to the last one that was moved
  Result result;
  double setup_micros = 0;  // which count towards the first query
};

Search::Search(const Solver& solver, Snapshot revision, const Options& options, Tracing tracing) {
  double micros = 0;
  {
    const Stopwatch stopwatch(micros);
    run_ = std::make_unique<Run>(solver, std::move(revision), options, tracing);
  }
  run_->setup_micros = micros;
}
Search::Search(Search&&) noexcept = default;
Search& Search::operator=(Search&&) noexcept = default;
Search::~Search() = default;

void Search::start(const Place& from, std::span<const Place> goals) {
  const Stopwatch stopwatch(result().micros = std::exchange(run_->setup_micros, 0));
  run_->start(from, goals);
  if (run_->running != nullptr) result().method = run_->running->info();
}

bool Search::advance(std::uint64_t budget) {
  const Stopwatch stopwatch(result().micros);
  return run_->advance(budget);
}

Result& Search::solve(const Place& from, std::span<const Place> goals) {
  const Stopwatch stopwatch(result().micros = std::exchange(run_->setup_micros, 0));
  run_->start(from, goals);
  run_->advance(kUnlimited);
  return result();
}

Progress Search::progress() const {
  Progress progress = run_->running != nullptr ? run_->running->progress() : Progress{};
  progress.counters += run_->query.counters;
  progress.bound *= run_->view.unit();
  if (run_->running == nullptr && run_->result.cost != kInfinity) progress.bound = run_->result.cost;
  return progress;
}

Path Search::best_path() const {
  if (run_->running == nullptr) return run_->result.path;
  Path route = run_->running->best_route();
  Path path;
  if (!route.empty()) run_->view.write_path(route, 0, PathForm::full, path);
  return path;
}

std::span<const Event> Search::events() const { return run_->query.events; }
NodeId Search::start_node() const { return run_->query.start; }
std::span<const NodeId> Search::goal_nodes() const { return run_->query.goals; }
const Revision& Search::revision() const { return *run_->query.revision; }
Result& Search::result() { return run_->result; }

}  // namespace astar
