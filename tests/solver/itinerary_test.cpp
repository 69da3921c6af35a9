// Queries with several starts, or with stops on the way.
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "solver/error.h"
#include "solver/revision/live_map.h"
#include "tests/index/editing.h"
#include "tests/solver/any_map.h"
#include "tests/solver/drawn.h"

namespace astar::reference {
namespace {

double least_between(const Network& network, const std::vector<int>& starts, const std::vector<int>& goals) {
  double least = kInfinity;
  for (const int start : starts) {
    const std::vector<double> distances = network.distances(start);
    for (const int goal : goals) least = std::min(least, distances[goal]);
  }
  return least;
}

Result run_in_slices(Search& search, const Place& from, std::span<const Place> goals, Random& random) {
  search.start(from, goals);
  while (!search.advance(1 + below(random, 200))) search.best_path();
  return search.result();
}

TEST(Itinerary, AgreesWithDijkstra) {
  int found = 0;
  for (int seed = 0; seed < seeds(300) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto [map, network] = any_kind_of_map(random, seed, 20);
    LiveMap live(map);
    if (map->can_index(map->moves_for({})) && chance(random, 0.2)) live.prepare({.threads = 1});
    const std::vector<int> starts = any_nodes(random, network, 1 + below(random, 4));
    const std::vector<int> stops = any_nodes(random, network, below(random, 3));
    const std::vector<int> goals = any_nodes(random, network, 1 + below(random, 2));
    std::vector<double> legs;
    legs.reserve(stops.size());
    std::vector<int> last = starts;
    for (const int stop : stops) legs.push_back(least_between(network, std::exchange(last, {stop}), {stop}));
    legs.push_back(least_between(network, last, goals));
    const double total = std::accumulate(legs.begin(), legs.end(), 0.0);

    Options options;
    options.more_starts = places_of(network, {starts.begin() + 1, starts.end()});
    options.via = places_of(network, stops);
    if (chance(random, 0.3)) options.algorithm = Algorithm::astar;
    if (total != kInfinity && chance(random, 0.3))
      options.max_cost = chance(random, 0.5) ? total : 0.9 * total;
    Search search(solver(), live.snapshot(), options, chance(random, 0.2) ? Tracing::on : Tracing::off);
    const std::vector<Place> ends = places_of(network, goals);
    const Result result = run_in_slices(search, network.node(starts[0]), ends, random);
    EXPECT_EQ(search.solve(network.node(starts[0]), ends).path, result.path);

    const bool is_too_dear = total > options.max_cost.value_or(kInfinity);
    ASSERT_EQ(result.outcome == Outcome::found, total != kInfinity && !is_too_dear);
    EXPECT_EQ(result.outcome == Outcome::limit_reached, is_too_dear);
    if (result.outcome != Outcome::found) continue;
    ++found;
    EXPECT_TRUE(result.optimal);
    EXPECT_NEAR(result.cost, total, 1e-9 * total);
    EXPECT_NEAR(network.walk(result.path.nodes), total, 1e-9 * total);
    EXPECT_EQ(result.path.arcs.size(), map->as<Graph>() != nullptr ? result.path.nodes.size() - 1 : 0);
    EXPECT_EQ(result.path.nodes.front(), network.node(starts.at(result.start.value_or(0))));
    EXPECT_EQ(result.path.nodes.back(), network.node(goals.at(result.goal.value_or(goals.size()))));
    ASSERT_EQ(result.legs.size(), stops.empty() ? 0 : legs.size());
    for (std::size_t leg = 0; leg < result.legs.size(); ++leg)
      EXPECT_NEAR(result.legs[leg], legs[leg], 1e-9 * total);
    auto next = result.path.nodes.begin();
    for (const int stop : stops) next = std::find(next, result.path.nodes.end(), network.node(stop));
    EXPECT_NE(next, result.path.nodes.end());
  }
  EXPECT_GT(found, 80);
}

TEST(Itinerary, ATraceCountsCostsFromTheStart) {
  Options options;
  options.more_starts = {"3,0"};
  options.via = {"1,0"};
  Search search(solver(), snapshot_of(open_grid(9, 1)), options, Tracing::on);
  const Place goal = "5,0";
  search.start("8,0", {&goal, 1});
  ASSERT_TRUE(search.advance(kUnlimited));
  std::vector<std::pair<std::uint64_t, double>> expanded;
  for (const Event& event : search.events()) {
    EXPECT_LT(std::max(event.node, event.parent), 9);
    if (event.kind == EventKind::expanded) expanded.emplace_back(event.node, event.g);
  }
  EXPECT_EQ(expanded, (decltype(expanded){{3, 0}, {2, 1}, {1, 2}, {1, 2}, {2, 3}, {3, 4}, {4, 5}, {5, 6}}));
  EXPECT_EQ(search.result().counters.expanded, expanded.size());
  EXPECT_EQ(search.start_node(), 8);
}

TEST(Itinerary, TakesTheOtherOptions) {
  const Snapshot map = snapshot_of(drawn({"......@..", "......@.."}));
  Options options;
  options.via = {"3,0", "8,0"};
  EXPECT_EQ(answer(map, "0,0", "1,1", options).outcome, Outcome::unreachable);
  options.partial = true;
  const Result partial = answer(map, "0,0", "1,1", options);
  EXPECT_EQ(std::pair(partial.outcome, partial.legs), std::pair(Outcome::partial, std::vector{3.0, 2.0}));

  options.via = {};
  options.more_starts = {"6,0", "4,0"};
  const Result nearest = answer(map, "0,0", "8,0", options);
  EXPECT_EQ(std::pair(nearest.start, nearest.cost), std::pair(std::optional(2U), 1.0));
  options.within = 4;
  EXPECT_EQ(answer(map, "0,0", "8,0", options).cost, 0);

  options = {};
  options.via = {"5,0"};
  options.within = 2;
  options.path = PathForm::waypoints;
  EXPECT_EQ(answer(map, "0,0", "0,0", options).path.nodes, (std::vector<NodeId>{0, 5, 2}));
  options.max_expansions = 7;
  EXPECT_EQ(answer(map, "0,0", "0,0", options).outcome, Outcome::limit_reached);
  options.via = {"6,0"};
  EXPECT_EQ(answer(map, "0,0", "0,0", options).outcome, Outcome::goal_blocked);
  options.callback.estimate = [](auto, double*) {};
  EXPECT_THROW(answer(map, "0,0", "0,0", options), Error);
}

}  // namespace
}  // namespace astar::reference
