// Times the fleet planner on one thread, checks its plan, and prints the figures as JSON.

#include "solver/fleet/fleet.h"

#include <sys/resource.h>

#include <cstdio>
#include <exception>
#include <random>

#include "solver/fleet/check.h"
#include "solver/revision/live_map.h"
#include "tests/bench/workload.h"

namespace bench {
namespace {

constexpr std::uint64_t kAllAtOnce = std::numeric_limits<std::uint64_t>::max();
// Between two plans, this many steps go by, and one agent in this many gets a new goal.
constexpr std::uint32_t kElapsed = 20;
constexpr std::size_t kAgentsPerNewGoal = 50;

std::vector<NodeId> shuffled_open_nodes(const Map& map, std::mt19937_64& random) {
  std::vector<NodeId> nodes;
  for (std::size_t index = 0; index < map.node_count(); ++index) {
    if (map.is_open(map.node_at(index))) nodes.push_back(map.node_at(index));
  }
  std::ranges::shuffle(nodes, random);
  return nodes;
}

// The file's first rows, or trips at random if it has too few.
std::vector<Agent> agents_of(const Arguments& arguments, const Map& map, std::mt19937_64& random) {
  const std::vector<Trip> trips = trips_of(arguments, map);
  const std::vector<NodeId> starts = shuffled_open_nodes(map, random);
  const std::vector<NodeId> goals = shuffled_open_nodes(map, random);
  std::vector<Agent> agents(arguments.count("agents"));
  for (std::size_t i = 0; i < agents.size(); ++i) {
    const Trip trip = agents.size() <= trips.size() ? trips[i] : Trip{starts.at(i), goals.at(i)};
    agents[i] = {trip.from, trip.to};
  }
  return agents;
}

// Also gives the time to the first plan, by a clock outside the call and with the paths built.
std::pair<FleetPlan, FleetPlan> first_and_last(const Snapshot& revision, std::vector<Agent> agents,
                                               double seconds) {
  const Solver solver{PluginSet()};
  std::optional<Fleet> fleet;
  FleetPlan first;
  const double took = seconds_for([&] {
    fleet.emplace(solver, revision, agents, FleetOptions{.seconds = seconds, .elapsed = kElapsed});
    fleet->advance(kAllAtOnce);
    first = fleet->plan();
  });
  first.first_micros = 1e6 * took;
  while (!fleet->advance(kAllAtOnce)) {
  }
  FleetPlan last = fleet->plan();
  if (last.outcome != Outcome::found) reject("{}", last.reason);
  for (std::size_t i = 0; i < agents.size(); ++i) agents[i].path_nodes = last.paths[i];
  FleetCheck check(revision, std::move(agents), {});
  check.advance(kAllAtOnce);
  if (check.flaw()) reject("{}", check.flaw()->reason);
  return {std::move(first), std::move(last)};
}

// The agents after some steps of their plan, a few with new goals. `spare` nodes are nobody's.
std::vector<Agent> moved_on(const FleetPlan& plan, std::vector<NodeId>& spare) {
  std::vector<Agent> agents;
  for (const std::vector<NodeId>& path : plan.paths) {
    agents.push_back({path[std::min<std::size_t>(kElapsed, path.size() - 1)], path.back(), {}, path});
    std::erase_if(spare,
                  [&](NodeId node) { return Place(node) == agents.back().start || node == path.back(); });
  }
  for (std::size_t i = 0; i < agents.size(); i += kAgentsPerNewGoal) {
    agents[i].goal = spare.back();
    spare.pop_back();
  }
  return agents;
}

void run(const Arguments& arguments) {
  LiveMap live(arguments.map(), 1, LiveMap::Rebuilds::automatic, {});
  std::mt19937_64 random(1);
  const double seconds = std::stod(arguments["seconds"]);
  const auto [first, last] =
      first_and_last(live.snapshot(), agents_of(arguments, live.snapshot()->map(), random), seconds);
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  fmt::print(
      R"({{"first_micros": {:.0f}, "first_cost": {}, "cost": {}, "lower_bound": {}, "iterations": {}, "peak_bytes": {})",
      first.first_micros, first.cost, last.cost, last.lower_bound, last.iterations, usage.ru_maxrss * 1024);
  if (arguments["again"] == "yes") {
    std::vector<NodeId> spare = shuffled_open_nodes(live.snapshot()->map(), random);
    const std::vector<Agent> agents = moved_on(last, spare);
    for (const char* name : {"again", "edited"}) {
      const auto [soon, later] = first_and_last(live.snapshot(), agents, 0.2);
      fmt::print(R"(, "{0}_micros": {1:.0f}, "{0}_ratio": {2:.4f})", name, soon.first_micros,
                 static_cast<double>(soon.cost) / static_cast<double>(later.lower_bound));
      live.edit({.cells = {{.area = {x_of(spare.back()), y_of(spare.back()), 1, 1}, .cost = kInfinity}}});
    }
  }
  fmt::print("}}\n");
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  bench::run({{argv, argv + argc}, {{"agents", "100"}, {"seconds", "2"}, {"again", "no"}}});
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
