#include "solver/query/plan.h"

#include "solver/fail.h"

namespace astar {
namespace {

// An index answers goal by goal, while one search serves them all.
constexpr std::size_t kMaxGoalsForIndex = 256;

// Scattered specks make a jump point or two of every wall cell, and A*'s cheaper steps then win. Walls that
// form rooms, mazes or shelves make fewer, however dense they are.
bool is_speckled(const Ground& ground) {
  const Grid& grid = ground.grid();
  const std::int64_t walls =
      ((grid.width() + std::int64_t{2}) * (grid.height() + 2)) - static_cast<std::int64_t>(grid.open_cells());
  return 10 * ground.jumps().corners() > 9 * walls;
}

}  // namespace

void check_weight(double weight) {
  if (!(weight >= 0 && weight <= 1e9)) reject("weight is {}; it must be from 0 to 1e9", weight);
}

Plan::Plan(const Solver& solver, const Setting& setting, const Options& options, Tracing tracing)
    : solver_(solver), setting_(setting), asked_(options.algorithm), callback_(options.callback) {
  check_weight(options.weight);
  check_not_negative("within", options.within);
  if (options.within != 0) setting.need_geometry("within");
  if (options.partial) setting.need_geometry("partial");
  if (options.smooth && setting.grid() == nullptr) reject("smooth is for grids, but the map is a graph");
  if (callback_.estimate && !options.heuristic.empty())
    reject("give a heuristic by name or as a callback, not both");
  if (!options.heuristic.empty()) {
    plugin_ = setting.revision().derived().plugin(solver.plugins().find(options.heuristic), setting.moves(),
                                                  options.checkpoint);
  }
  rules_ = {.greedy = asked_ == Algorithm::greedy,
            .weight = asked_ == Algorithm::greedy ? 1 : options.weight,
            .max_cost = setting.max_cost(),
            .max_expansions = options.max_expansions.value_or(kUnlimited)};

  const bool guided = plugin_ != nullptr || callback_.estimate || options.weight != 1;
  // The nearest cell within a limit can be any that A* would have visited.
  const bool partial_with_limit = options.partial && (options.max_cost || options.max_expansions);
  if (asked_ == Algorithm::automatic) {
    // People must see the search that they asked for, and a limit on expansions must mean one thing.
    if (guided || tracing == Tracing::on || options.max_expansions || partial_with_limit) {
      asked_ = Algorithm::astar;
    } else {
      choose_shortcuts();
    }
  } else if (asked_ == Algorithm::jps || asked_ == Algorithm::index) {
    std::string_view obstacle = setting.avoided().empty() ? "" : "avoid";
    if (partial_with_limit) obstacle = "partial with a limit";
    if (options.partial && tracing == Tracing::on) obstacle = "partial with a trace";
    if (asked_ == Algorithm::jps) {
      if (obstacle.empty()) obstacle = obstacle_to_jumps();
      if (obstacle.empty() && !setting.grid()->is_uniform()) obstacle = "a grid with costs";
    } else {
      index_ = setting.revision().derived().index(setting.moves());
      if (!index_) obstacle = "a map that is not prepared for these moves since its last edit";
      if (!setting.avoided().empty() || !setting.is_on_own_ground()) obstacle = "avoid, agent_size or radius";
      if (guided) obstacle = "a heuristic or a weight";
    }
    if (!obstacle.empty())
      reject("algorithm {} cannot take {}; use auto or astar", name_of(asked_), obstacle);
  }
}

void Plan::choose_shortcuts() {
  if (setting_.is_on_own_ground()) index_ = setting_.revision().derived().index(setting_.moves());
  if (!obstacle_to_jumps().empty()) return;
  // A gamble that is lost adds about a tenth to the time of A*, so it need not win often.
  const Grid& grid = *setting_.grid();
  const std::size_t overlooked = grid.weighted_cells() + setting_.avoided().size();
  prefers_jumps_ =
      grid.lowest_cost() == 1 && overlooked <= grid.open_cells() / 64 && !is_speckled(setting_.ground());
}

std::string_view Plan::obstacle_to_jumps() const {
  if (setting_.grid() == nullptr) return "a graph";
  return setting_.moves() == Moves::four || setting_.moves() == Moves::eight ? "" : "moves that cut corners";
}

std::string_view Plan::heuristic_name() const {
  if (callback_.estimate) return "callback";
  return plugin_ != nullptr ? plugin_->plugin().name() : default_heuristic();
}

Algorithm Plan::algorithm_for(std::size_t goal_count) const {
  if (asked_ != Algorithm::automatic) return asked_;
  if (index_ && goal_count <= kMaxGoalsForIndex) return Algorithm::index;
  return prefers_jumps_ ? Algorithm::jps : Algorithm::astar;
}

bool Plan::is_gamble(Algorithm algorithm) const {
  if (algorithm == Algorithm::jps && !setting_.grid()->is_uniform()) return true;
  return (algorithm == Algorithm::jps || algorithm == Algorithm::index) && !setting_.avoided().empty();
}

Index::Cursor& Plan::cursor() {
  if (!cursor_) cursor_ = index_->lease();
  return *cursor_;
}

Rules Plan::aim(Estimator& estimator, NodeId start, std::span<const NodeId> goals) {
  if (callback_.estimate) {
    estimator.begin(callback_);
  } else {
    if (plugin_ == nullptr) {
      plugin_ =
          setting_.revision().derived().plugin(solver_.plugins().find(default_heuristic()), setting_.moves());
    }
    estimator.begin(*plugin_, start, goals);
  }
  rules_.promise = estimator.promise();
  return rules_;
}

std::string_view Plan::default_heuristic() const {
  if (setting_.grid() != nullptr) return setting_.moves() == Moves::four ? "manhattan" : "octile";
  return std::get<Graph>(setting_.map()).cost_per_length() > 0 ? "euclidean" : "zero";
}

}  // namespace astar
