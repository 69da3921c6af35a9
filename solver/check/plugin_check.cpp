#include "solver/check/plugin_check.h"

#include <algorithm>
#include <chrono>
#include <random>
#include <utility>

#include "solver/fail.h"
#include "solver/query/search.h"

namespace astar {
namespace {

constexpr std::size_t kGoalsInASet = 3;
constexpr double kSameCost = 1 + 1e-9;

struct RaceQuery {
  NodeId start;
  NodeId goal;
  double cheapest;
};

void race(Search& search, const std::vector<RaceQuery>& queries, HeuristicScore& score) {
  // The first search on a map pays for memory that the rest reuse.
  search.solve(queries.front().start, queries.front().goal);
  const auto count = static_cast<double>(queries.size());
  for (const RaceQuery& query : queries) {
    const Result& result = search.solve(query.start, query.goal);
    score.expanded += static_cast<double>(result.counters.expanded) / count;
    score.micros += result.micros / count;
    if (result.cost > query.cheapest * kSameCost) {
      ++score.dearer;
      score.worst_ratio = std::max(score.worst_ratio, result.cost / query.cheapest);
    }
  }
}

HeuristicScore score_of(const std::shared_ptr<const Plugin>& plugin, const Map& map,
                        std::optional<Moves> moves, Moves rule, const std::vector<RaceQuery>& queries) {
  HeuristicScore score = {.name = std::string(plugin->name())};
  try {
    const auto began = std::chrono::steady_clock::now();
    score.promise = OpenedPlugin(plugin, map, rule).promise();
    score.setup_micros =
        std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - began).count();

    // A solver and a revision of its own, since the plugin under test may share a rival's name.
    PluginSet alone;
    alone.add(plugin);
    const Solver solver(std::move(alone));
    Options options;
    options.moves = moves;
    options.algorithm = Algorithm::astar;
    options.heuristic = score.name;
    Search search(solver, std::make_shared<const Revision>(AnyMap(map), 1), options);
    race(search, queries, score);
  } catch (const Error& error) {
    score.failure = error.what();
  }
  return score;
}

}  // namespace

CheckReport check_plugin(const std::shared_ptr<const Plugin>& plugin, const PluginSet& rivals, const Map& map,
                         const CheckOptions& options) {
  if (options.queries == 0) reject("a check needs at least one query");
  const Moves rule = map.moves_for(options.moves);
  if (rule == Moves::any_angle)
    reject("a heuristic estimates steps even under any-angle moves, so check it with moves 8");
  Audit audit(map, rule);
  if (audit.nodes().empty()) reject("the map has no open cell to search from");
  const OpenedPlugin opened(plugin, map, rule);

  double steps_done = 0;
  const auto step = [&] {
    if (options.progress)
      options.progress(++steps_done / static_cast<double>(options.queries + rivals.all().size() + 1));
  };
  // The engine's output is the same everywhere; that of the standard distributions is not.
  std::mt19937 random(options.seed);
  const auto any_of = [&](const std::vector<NodeId>& nodes) { return nodes[random() % nodes.size()]; };

  // The audit knows the map as heuristics do, without the links and arrows that a race meets.
  const Solver plain_solver{PluginSet()};
  Options unguided;
  unguided.moves = options.moves;
  unguided.callback = {[](auto nodes, double* estimates) { std::fill_n(estimates, nodes.size(), 0); },
                       Promise::consistent};
  Search dijkstra(plain_solver, std::make_shared<const Revision>(AnyMap(map), 1), unguided);

  CheckReport report = {.declared = opened.promise()};
  const auto try_goals = [&](std::size_t count) {
    std::vector<NodeId> goals(count);
    std::ranges::generate(goals, [&] { return any_of(audit.nodes()); });
    audit.aim_at(goals);
    const NodeId start = any_of(audit.connected());
    audit.inspect(opened, start, report.counterexamples);
    ++report.trials;
    report.estimates += audit.nodes().size();
    return RaceQuery{start, goals.front(), dijkstra.solve(start, goals.front()).cost};
  };
  std::vector<RaceQuery> queries;
  while (queries.size() < options.queries) {
    queries.push_back(try_goals(1));
    step();
  }
  // These come last, so that a counterexample has several goals only if the fault needs them.
  for (std::uint32_t set = 0; set <= options.queries / 4; ++set) try_goals(kGoalsInASet);

  report.scores.push_back(score_of(plugin, map, options.moves, rule, queries));
  for (const auto& rival : rivals.all()) {
    step();
    if (rival != plugin) report.scores.push_back(score_of(rival, map, options.moves, rule, queries));
  }
  return report;
}

}  // namespace astar
