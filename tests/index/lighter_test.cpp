// Maps that get no hierarchy, and queries that are too short for one.

#include <gtest/gtest.h>

#include "solver/query/search.h"
#include "solver/revision/live_map.h"
#include "tests/index/editing.h"
#include "tests/index/exactness.h"
#include "tests/solver/expect_error.h"

namespace astar::reference {
namespace {

LiveMap with_landmarks(AnyMap map) {
  return LiveMap(std::move(map), 1, LiveMap::Rebuilds::by_owner, solver().plugins().landmarks());
}

PlainGrid raster(Random& random, int side) {
  PlainGrid grid = scattered_walls(random, side, 0.03);
  for (double& cost : grid.costs) cost *= 1 + (0.25 * below(random, 20));
  return grid;
}

// Room for a small map's landmarks, and not for the hierarchy of a raster or a tangle.
PrepareOptions only_landmarks(int nodes) { return {.threads = 1, .max_bytes = std::size_t{280} * nodes}; }

// Returns how many of the queries the landmarks guided.
int expect_dijkstras_answers(const LiveMap& live, const Network& network, const Options& options,
                             Random& random) {
  Search search(solver(), live.snapshot(), options);
  const int start = below(random, network.size());
  const std::vector<double> distances = network.distances(start);
  int guided = 0;
  for (int i = 0; i < 10 && network.usable[start]; ++i) {
    const int goal = below(random, network.size());
    if (!network.usable[goal]) continue;
    const Result& result = search.solve(network.node(start), network.node(goal));
    expect_answer(network, start, goal, distances[goal], result);
    EXPECT_TRUE(result.optimal);
    guided += static_cast<int>(result.method.heuristic == "landmarks");
  }
  return guided;
}

TEST(LighterIndex, AgreesWithDijkstraOnRastersThatAreEditedAndAvoided) {
  int guided = 0;
  for (int seed = 0; seed < seeds(6) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Moves moves = kAllMoves[1 + (seed % 3)];
    PlainGrid grid = raster(random, 30);
    LiveMap live = with_landmarks(grid.grid(moves));
    for (int round = 0; round < 20; ++round) {
      if (round % 4 == 0) live.prepare(only_landmarks(30 * 30));
      if (round % 2 == 1) live.edit(edit_at_random(grid, true, random));
      PlainGrid avoiding = grid;
      Options options;
      for (int cells = round % 3; cells > 0; --cells) {
        const Rectangle cell{below(random, grid.width), below(random, grid.height)};
        avoiding.fill(cell, kInfinity);
        options.avoid.emplace_back(cell_at(cell.x, cell.y));
      }
      guided += expect_dijkstras_answers(live, avoiding.network(moves), options, random);
    }
  }
  EXPECT_GT(guided, 300);
}

TEST(LighterIndex, AgreesWithDijkstraOnTanglesThatGrow) {
  int guided = 0;
  for (int seed = 0; seed < seeds(4) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    PlainGraph graph = tangle(random, 300, 1500);
    LiveMap live = with_landmarks(graph.graph());
    for (int round = 0; round < 20; ++round) {
      if (round % 4 == 0) live.prepare(only_landmarks(400));
      if (round % 2 == 1) live.edit(edit_at_random(graph, random));
      guided += expect_dijkstras_answers(live, graph.network(), {}, random);
    }
  }
  EXPECT_GT(guided, 150);
}

TEST(LighterIndex, OutlastsDearerCellsAndIsBuiltAgainAfterAShortCut) {
  Random random(1);
  PlainGrid grid = raster(random, 30);
  grid.fill({0, 0, 30, 3}, 4);
  LiveMap live = with_landmarks(grid.grid(Moves::eight));
  live.prepare(only_landmarks(30 * 30));
  const auto along_the_top = [&](const Options& options) {
    return Search(solver(), live.snapshot(), options).solve(cell_at(0, 0), cell_at(28, 0));
  };
  live.edit({.cells = {{{10, 0}, 9}}});
  EXPECT_EQ(along_the_top({}).method.algorithm, Algorithm::index);
  Options wide;
  wide.agent_size = 2;
  const Result guided = along_the_top(wide);
  wide.algorithm = Algorithm::astar;
  EXPECT_EQ(guided.method.heuristic, "landmarks");
  EXPECT_PRED2(is_close, guided.cost, along_the_top(wide).cost);

  live.edit({.cells = {{{0, 0, 30, 1}, 1}}});
  EXPECT_EQ(along_the_top({.algorithm = Algorithm::automatic}).cost, 28);
  EXPECT_FALSE(live.indexes()[0].ready);
  ASSERT_TRUE(live.needs_upkeep());
  live.upkeep([&](const PrepareOptions& due) { live.rebuild(due); });
  EXPECT_TRUE(live.indexes()[0].ready);
}

TEST(LighterIndex, GivesWayToAHierarchyUnderALargerBudget) {
  Random random(2);
  LiveMap live = with_landmarks(raster(random, 30).grid(Moves::eight));
  const std::size_t light = live.prepare(only_landmarks(30 * 30)).bytes;
  EXPECT_GT(live.prepare({.threads = 1}).bytes, light);
}

TEST(LighterIndex, CanBeCancelled) {
  Random random(3);
  LiveMap live = with_landmarks(tangle(random, 300, 1500).graph());
  PrepareOptions options = only_landmarks(400);
  options.progress = [](double fraction) { return fraction < 0.7; };
  expect_error([&] { live.prepare(options); }, Fault::cancelled, {"cancelled"});
}

TEST(LighterIndex, IsEmptyWhereNothingCanBeBuilt) {
  Random random(4);
  PlainGraph graph = tangle(random, 4000, 40'000);
  LiveMap live(graph.graph());
  const IndexStatus status = live.prepare({.threads = 1});
  EXPECT_TRUE(status.ready);
  EXPECT_EQ(status.bytes, 0);
  live.edit(edit_at_random(graph, random));
  expect_dijkstras_answers(live, graph.network(), {.algorithm = Algorithm::index}, random);
}

TEST(HeadStart, SearchesBetweenNearCellsOfALargeGridUnlessTheWayIsLong) {
  constexpr int kSide = 1030;
  std::vector<std::uint8_t> walls(kSide * kSide);
  for (int y = 0; y < kSide - 1; ++y) walls[(y * kSide) + 500] = 1;
  LiveMap live(Grid::from_walls(kSide, kSide, walls, Moves::eight_any));
  live.prepare({.threads = 1});
  Search search(solver(), live.snapshot(), {});
  EXPECT_EQ(search.solve(cell_at(490, 0), cell_at(499, 0)).cost, 9);
  EXPECT_EQ(search.result().method.algorithm, Algorithm::jps);
  EXPECT_PRED2(is_close, search.solve(cell_at(499, 0), cell_at(501, 0)).cost,
               2 * (kSide - 2 + std::numbers::sqrt2));
  EXPECT_EQ(search.result().method.algorithm, Algorithm::index);
}

TEST(HeadStart, SearchesAmongScatteredWallsWhereLookUpsAreDear) {
  Random random(1);
  PlainGrid grid = scattered_walls(random, 300, 0.01);
  grid.fill({0, 0, 300, 1}, 1);
  LiveMap live(grid.grid(Moves::eight));
  live.prepare({.threads = 1});
  live.edit({.cells = {{{9, 9}, kInfinity}}});  // which drops the labels
  const std::vector<Place> goals = {cell_at(200, 0), cell_at(150, 0)};
  for (const Algorithm algorithm : {Algorithm::index, Algorithm::automatic}) {
    Search search(solver(), live.snapshot(), {.algorithm = algorithm});
    EXPECT_EQ(search.solve(cell_at(0, 0), cell_at(200, 0)).cost, 200);
    EXPECT_EQ(search.result().method.algorithm == Algorithm::index, algorithm == Algorithm::index);
    EXPECT_EQ(search.solve(cell_at(0, 0), goals).cost, 150);
    EXPECT_EQ(search.result().method.algorithm == Algorithm::index, algorithm == Algorithm::index);
  }
}

}  // namespace
}  // namespace astar::reference
