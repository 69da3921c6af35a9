#include "solver/query/search.h"

#include <utility>

#include "solver/fail.h"
#include "solver/query/itinerary.h"
#include "solver/query/plan.h"
#include "solver/stopwatch.h"

namespace astar {
namespace {

// Nodes that `within` brings in, counted again for each goal.
constexpr std::size_t kMaxEntrances = std::size_t{1} << 24U;

}  // namespace

// Takes one query from its places to its result, with whichever method the plan picks.
struct Search::Run {
  Run(const Solver& solver, Snapshot revision, const Options& options, Tracing tracing)
      : query(solver.plugins(), solver.workspaces(), std::move(revision), options, options, tracing),
        view(*query.view),
        plan(query) {
    result.revision = query.revision->number();
    if (!options.more_starts.empty() || !options.via.empty())
      itinerary.emplace(query, plan, options, [this](Path& path) { return write_path(path); });
  }

  void start(const Place& from, std::span<const Place> goals) {
    running = nullptr;
    query.events.clear();
    query.counters = {};
    match_ends(from, goals);
    if (itinerary) itinerary->begin(result.snapped_start);
    search_on();
  }

  // Begins the search that the query is aimed at or, if that is over at once, the next.
  void search_on() {
    do {
      query.target.clear();
      query.effort = 0;
      const bool can_start = view.is_usable(query.start);
      const bool any_usable = can_start && gather_goals();
      Method& method = plan.method_for(query.target.goals.nodes().size());
      if (can_start && (query.partial || !query.target.goals.nodes().empty())) {
        method.begin();
        running = &method;
        return;
      }
      const Outcome without_goals = any_usable ? Outcome::unreachable : Outcome::goal_blocked;
      finish(method, can_start ? without_goals : Outcome::start_blocked);
    } while (has_more_to_search());
  }

  bool has_more_to_search() { return itinerary && itinerary->go_on(result); }
  bool heads_for_goals() const { return !itinerary || itinerary->is_last_leg(); }
  double spent() const { return itinerary ? itinerary->spent() : 0; }

  void match_ends(const Place& from, std::span<const Place> goals) {
    if (goals.empty()) reject("the query has no goal");
    check_end_count(goals.size(), "goals");
    view.forget_places();
    const Match start = view.match(from, "start");
    query.start = start.node;
    query.goals.clear();
    moved_goals.clear();
    for (const Place& place : goals) {
      const Match goal = view.match(place, "goal");
      query.goals.push_back(goal.node);
      if (!goal.distance) continue;
      moved_goals.resize(query.goals.size());
      moved_goals.back() = reported(view, goal);
    }
    result.snapped_start = reported(view, start);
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
      if (query.within == 0 || !heads_for_goals()) {
        if (view.is_usable(centre)) usable.add(centre, goal);
        continue;
      }
      for (const NodeId start : itinerary ? itinerary->starts() : std::span(&query.start, 1)) {
        if (entrance_count > kMaxEntrances) {
          fail(Fault::over_limit,
               "within gives the first {} of {} goals {} nodes to stop at, past the limit of {}", goal,
               query.goals.size(), entrance_count, kMaxEntrances);
        }
        for (const NodeId node : view.entrances(start, centre, query.within)) {
          ++entrance_count;
          if (view.is_usable(node)) usable.add(node, goal);
        }
      }
      any_usable = any_usable || !usable.nodes().empty() || view.has_usable_node_within(centre, query.within);
    }
    return any_usable;
  }

  bool advance(std::uint64_t budget) {
    query.events.clear();
    while (running != nullptr) {
      const std::size_t earlier_events = query.events.size();
      const std::optional<Outcome> outcome = running->advance(budget);
      convert_costs(std::span(query.events).subspan(earlier_events));
      name_spots(std::span(query.events).subspan(earlier_events));
      if (outcome) {
        finish(*running, *outcome);
        if (has_more_to_search()) search_on();
      }
      if (budget != kUnlimited) break;
    }
    return running == nullptr;
  }

  // A trace has only nodes, so a spot goes by the one nearest to it.
  void name_spots(std::span<Event> events) const {
    if (events.empty() || !view.map().has_spots()) return;
    for (Event& event : events) {
      for (std::uint64_t* node : {&event.node, &event.parent})
        *node = view.map().node_near(static_cast<NodeId>(*node));
    }
  }

  // To the caller's units, and from the query's start.
  void convert_costs(std::span<Event> events) const {
    if (view.unit() == 1 && !itinerary) return;
    for (Event& event : events) {
      event.g = (event.g * view.unit()) + spent();
      event.f = (event.f * view.unit()) + (query.rules.greedy ? 0 : spent());
    }
  }

  void finish(const Method& method, Outcome outcome) {
    running = nullptr;
    plan.learn();
    const bool has_path = outcome == Outcome::found || outcome == Outcome::partial;
    result.outcome = outcome;
    result.method = method.info();
    result.counters = query.counters;
    const bool has_none = !has_path && outcome != Outcome::limit_reached && view.is_exact();
    result.optimal = outcome == Outcome::found ? result.method.exact : has_none;
    const bool at_goal = outcome == Outcome::found && heads_for_goals();
    result.goal = at_goal ? std::optional(query.target.goals.owner(query.end)) : std::nullopt;
    if (result.goal) result.snapped_goal = moved_goal(*result.goal);
    result.cost = has_path ? write_path(result.path) * view.unit() : kInfinity;
    if (!has_path || query.form == PathForm::none) result.path.clear();
  }

  // Returns the cost.
  double write_path(Path& path) {
    if (query.smooth)
      return view.smooth(path, view.write_path(query.route, query.cost, PathForm::full, path));
    if (query.cost && query.form == PathForm::none) return *query.cost;
    return view.write_path(query.route, query.cost, query.form, path);
  }

  QueryContext query;
  MapView& view;
  Plan plan;
  std::optional<Itinerary> itinerary;  // for several starts, or stops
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
  progress.bound = (progress.bound * run_->view.unit()) + (run_->running != nullptr ? run_->spent() : 0);
  if (run_->running == nullptr && run_->result.cost != kInfinity) progress.bound = run_->result.cost;
  return progress;
}

Path Search::best_path() const {
  if (run_->running == nullptr) return run_->result.path;
  Path route = run_->running->best_route();
  Path path;
  if (!route.empty()) run_->view.write_path(route, 0, PathForm::full, path);
  if (run_->itinerary) {
    const Path last_leg = std::exchange(path, run_->itinerary->path_so_far(!path.empty()));
    append(path, last_leg, run_->view.map());
  }
  return path;
}

std::span<const Event> Search::events() const { return run_->query.events; }
NodeId Search::start_node() const {
  return run_->view.map_node(run_->itinerary ? run_->itinerary->first_start() : run_->query.start);
}
std::vector<NodeId> Search::goal_nodes() const {
  std::vector<NodeId> goals;
  for (const NodeId goal : run_->itinerary ? run_->itinerary->goals() : run_->query.goals)
    goals.push_back(run_->view.map_node(goal));
  return goals;
}
const Revision& Search::revision() const { return *run_->query.revision; }
Result& Search::result() { return run_->result; }

}  // namespace astar
