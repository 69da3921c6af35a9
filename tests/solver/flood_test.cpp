#include "solver/query/flood.h"

#include <gtest/gtest.h>

#include "solver/revision/live_map.h"
#include "tests/solver/any_map.h"
#include "tests/solver/drawn.h"

namespace astar::reference {
namespace {

void expect_cost(double cost, double distance, const Travel& travel) {
  if (distance == kInfinity || distance > travel.max_cost.value_or(kInfinity) + 1e-9) {
    EXPECT_EQ(cost, kInfinity);
  } else {
    EXPECT_NEAR(cost, distance, 1e-9 * distance);
  }
}

TEST(Flood, ReachGivesEachNodeOnceCheapestFirst) {
  for (int seed = 0; seed < seeds(90) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto [map, network] = any_map(random, seed);
    const int start = below(random, network.size());
    Travel travel;
    if (seed % 2 == 0) travel.max_cost = below(random, 60);
    Reach reach(solver(), snapshot_of(map), travel, network.node(start));
    std::vector<double> costs(network.size(), kInfinity);
    double latest = 0;
    for (bool done = false; !done;) {
      done = reach.advance(1 + below(random, 3000));
      for (const auto& [node, cost] : reach.reached()) {
        EXPECT_EQ(std::exchange(costs[network.index(node)], cost), kInfinity);
        EXPECT_GE(cost, std::exchange(latest, cost));
      }
    }
    const std::vector<double> distances = network.distances(start);
    for (int node = 0; node < network.size(); ++node) expect_cost(costs[node], distances[node], travel);
  }
}

TEST(Flood, ReachSortsCostsThatTheQueueTakesForEqual) {
  // Each leaf leads on to a node, so that there is always more to settle.
  constexpr NodeId kLeaves = 20;
  std::vector<Arc> arcs;
  for (NodeId leaf = 1; leaf <= kLeaves; ++leaf) {
    arcs.push_back({0, leaf, 1.0625 + ((leaf - 10.5) * 1.2e-11)});
    arcs.push_back({leaf, kLeaves + leaf, 0});
  }
  Reach reach(solver(), snapshot_of(Graph(NodeNames::numbered((2 * kLeaves) + 1, 0), arcs)), {}, NodeId{0});
  std::vector<double> costs;
  for (bool done = false; !done;) {
    done = reach.advance(1);
    for (const Reached& each : reach.reached()) costs.push_back(each.cost);
  }
  EXPECT_EQ(costs.size(), (2 * kLeaves) + 1);
  EXPECT_TRUE(std::ranges::is_sorted(costs));
}

TEST(Flood, MatricesAgreeWithDijkstra) {
  for (int seed = 0; seed < seeds(120) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto [map, network] = any_map(random, seed);
    LiveMap live(map);
    if (seed % 5 == 0) live.prepare({.threads = 1});
    Travel travel;
    if (chance(random, 0.3)) travel.max_cost = below(random, 60);
    std::vector<Place> goals(std::array{1, 5, 50}[below(random, 3)]);
    for (Place& goal : goals) goal = network.node(below(random, network.size()));
    MatrixRows rows(solver(), live.snapshot(), travel, goals, seed % 2 == 0 ? 3 : 100);
    for (int row = 0; row < 3; ++row) {
      const int start = below(random, network.size());
      rows.start(network.node(start));
      while (!rows.advance(1 + below(random, 500))) {
      }
      const std::vector<double> distances = network.distances(start);
      for (std::size_t i = 0; i < goals.size(); ++i) {
        expect_cost(rows.costs()[i], distances[network.index(std::get<NodeId>(goals[i]))], travel);
      }
    }
  }
}

TEST(Flood, AMatrixTakesMoreGoalsThanItsTableHolds) {
  LiveMap live(Grid::from_walls(5, 1, std::vector<std::uint8_t>{0, 0, 0, 1, 0}, Moves::four));
  live.prepare({.threads = 1});
  std::vector<Place> goals(1'300'000);
  for (std::size_t i = 0; i < goals.size(); ++i) goals[i] = cell_at(static_cast<int>(i % 5), 0);
  MatrixRows rows(solver(), live.snapshot(), {}, goals, 100);
  rows.start(cell_at(2, 0));
  while (!rows.advance(100'000)) {
  }
  constexpr std::array<double, 5> kCosts = {2, 1, 0, kInfinity, kInfinity};
  for (std::size_t i = 0; i < goals.size(); ++i) ASSERT_EQ(rows.costs()[i], kCosts[i % 5]) << i;
}

TEST(Matrix, SnapsAGoalOnce) {
  const std::vector<Arc> arcs = {{0, 1, 1}, {0, 2, 1}};
  const Snapshot map =
      snapshot_of(Graph(NodeNames::numbered(3, 0), arcs, Coordinates::planar, {{0, 0}, {10, 0}, {12, 0}}));
  const std::vector<Place> goals = {"8,0"};
  MatrixRows rows(solver(), map, {.world = true, .avoid = {NodeId{1}}, .snap = 3}, goals, 1);
  rows.start("0,0");
  ASSERT_TRUE(rows.advance(kUnlimited));
  EXPECT_EQ(rows.costs()[0], kInfinity);
}

}  // namespace
}  // namespace astar::reference
