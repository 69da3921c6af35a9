#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "solver/heuristic/estimator.h"
#include "solver/query/search.h"
#include "solver/revision/live_map.h"
#include "tests/index/maps.h"

namespace astar::reference {
namespace {

// Estimates every node for goals that may be walls or out of reach. Estimates that are 0 at the goals and
// consistent are admissible too.
void expect_consistent(const Map& map, Moves moves, const Network& network, Random& random) {
  const OpenedPlugin plugin(solver().plugins().find("landmarks"), map, moves);
  ASSERT_EQ(plugin.promise(), Promise::consistent);
  std::vector<NodeId> nodes(network.size());
  for (int i = 0; i < network.size(); ++i) nodes[i] = network.node(i);
  for (const int count : {1, 1, 3, 40}) {
    std::vector<NodeId> goals(count);
    std::ranges::generate(goals, [&] { return nodes[below(random, network.size())]; });
    Estimator estimator;
    estimator.begin(plugin, nodes[below(random, network.size())], goals);
    std::vector<double> estimates(nodes.size());
    estimator.estimate(nodes.data(), nodes.size(), estimates.data());
    for (const NodeId goal : goals) ASSERT_EQ(estimates[network.index(goal)], 0);
    for (int tail = 0; tail < network.size(); ++tail) {
      ASSERT_TRUE(estimates[tail] >= 0 && std::isfinite(estimates[tail]));
      for (const auto& step : network.steps[tail])
        ASSERT_LE(estimates[tail], (step.cost + estimates[step.to]) * (1 + 1e-14));
    }
  }
}

void expect_cheapest(const AnyMap& map, const Network& network, Random& random) {
  const LiveMap live(map);
  Search search(solver(), live.snapshot(), Options{.heuristic = "landmarks"});
  const int start = below(random, network.size());
  const std::vector<double> distances = network.distances(start);
  for (int i = 0; i < 10; ++i) {
    const int goal = below(random, network.size());
    const Result& result = search.solve(network.node(start), network.node(goal));
    EXPECT_TRUE(result.optimal);
    expect_answer(network, start, goal, distances[goal], result);
  }
}

TEST(Landmarks, AreConsistentOnGrids) {
  for (int seed = 0; seed < seeds(40) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const PlainGrid grid = PlainGrid::random(random, 30, seed % 3 == 0);
    const Moves moves = kAllMoves[seed % kAllMoves.size()];
    expect_consistent(grid.grid(moves), moves, grid.network(moves), random);
    expect_cheapest(grid.grid(moves), grid.network(moves), random);
  }
}

TEST(Landmarks, AreConsistentOnGraphs) {
  for (int seed = 0; seed < seeds(60) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    PlainGraph graph = PlainGraph::random(random, 300);
    if (seed % 3 == 0) graph = both_ways(graph);
    expect_consistent(graph.graph(), Moves::four, graph.network(), random);
    expect_cheapest(graph.graph(), graph.network(), random);
  }
}

TEST(Landmarks, SaveMostOfASearchAtAnyScaleAndBesideAbsurdWeights) {
  for (const double scale : {1e-30, 1.0, 1e30}) {
    Random random(1);
    PlainGraph graph =
        streets(40, [&] { return chance(random, 0.01) ? 1e90 : scale * (1 + below(random, 50)); });
    const LiveMap live(graph.graph());
    const auto expansions = [&](const char* heuristic) {
      Search search(solver(), live.snapshot(), Options{.heuristic = heuristic});
      std::uint64_t total = 0;
      for (NodeId start = 0; start < 800; start += 37)
        total += search.solve(start, 1599 - start).counters.expanded;
      return total;
    };
    EXPECT_LT(expansions("landmarks") * 6, expansions("zero")) << scale;
  }
}

}  // namespace
}  // namespace astar::reference
