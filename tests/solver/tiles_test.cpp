#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "solver/kinds/grid/tiles/tiling.h"
#include "tests/solver/drawn.h"

namespace astar::reference {
namespace {

// Every cell differs, or there are patches of a few classes; with specks of wall and long walls.
PlainGrid random_raster(Random& random, int width, int height) {
  PlainGrid plain{width, height, std::vector<double>(width * height, 1.3)};
  const bool differs = chance(random, 0.5);
  const double specks = 0.12 * below(random, 4);
  for (int patch = 0; patch < 12; ++patch) {
    const int x = below(random, width);
    const int y = below(random, height);
    const int across = 1 + below(random, width - x);
    const int down = 1 + below(random, height - y);
    if (patch < 8) plain.fill({x, y, across, down}, 0.5 + below(random, 9));
    if (patch >= 8) plain.fill({x, y, patch % 2 == 0 ? across : 1, patch % 2 == 0 ? 1 : down}, kInfinity);
  }
  for (double& cost : plain.costs) {
    if (differs) cost *= std::exp2(below(random, 4000) / 1000.0);
    if (chance(random, specks)) cost = kInfinity;
  }
  return plain;
}

TEST(Tiles, AgreeWithDijkstraAtEverySizeAroundATilesEdge) {
  constexpr std::array kSizes = {1, 2, 15, 16, 17, 30, 31, 32, 46, 70};
  for (int seed = 0; seed < seeds(200) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto moves = static_cast<Moves>(below(random, 4));
    PlainGrid plain = random_raster(random, kSizes[seed % 10], kSizes[seed / 10 % 10]);
    const Snapshot map = snapshot_of(plain.grid(moves));
    Options options;
    for (int avoided = seed % 3 * 4; avoided > 0; --avoided) {
      const Rectangle cell{below(random, plain.width), below(random, plain.height), 1, 1};
      options.avoid.emplace_back(cell_at(cell.x, cell.y));
      plain.fill(cell, kInfinity);
    }
    const Network network = plain.network(moves);
    const int start = below(random, network.size());
    const std::vector<double> distances = network.distances(start);
    Search search(solver(), map, options);
    for (int query = 0; query < 12; ++query) {
      const int goal = query == 0 ? start : below(random, network.size());
      expect_answer(network, start, goal, distances[goal],
                    search.solve(network.node(start), network.node(goal)));
    }
  }
}

TEST(Tiles, FindTheCheapestOfManyGoalsInSlicesAndKeepToMaxCost) {
  for (int seed = 0; seed < seeds(40) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto moves = static_cast<Moves>(seed % 4);
    const PlainGrid plain = random_raster(random, 80, 50);
    const Network network = plain.network(moves);
    const int start = below(random, network.size());
    const std::vector<double> distances = network.distances(start);
    std::vector<Place> goals;
    double least = kInfinity;
    for (int count = 0; count <= seed; ++count) {
      const int goal = below(random, network.size() / 4);
      goals.emplace_back(network.node(goal));
      least = std::min(least, distances[goal]);
    }
    if (least == kInfinity || least == 0) continue;
    const Snapshot map = snapshot_of(plain.grid(moves));
    Options options;
    options.max_cost = least;
    Search search(solver(), map, options);
    search.start(network.node(start), goals);
    while (!search.advance(1)) {
      EXPECT_LE(search.progress().bound, least * (1 + 1e-9));
      const std::vector<NodeId> so_far = search.best_path().nodes;
      ASSERT_EQ(so_far.front(), network.node(start));
      EXPECT_LT(network.walk(so_far), kInfinity);
    }
    ASSERT_EQ(search.result().outcome, Outcome::found);
    EXPECT_NEAR(network.walk(search.result().path.nodes), least, 1e-9 * least);
    EXPECT_EQ(search.result().path.nodes.back(), std::get<NodeId>(goals[*search.result().goal]));
    options.max_cost = least * 0.999;
    EXPECT_EQ(Search(solver(), map, options).solve(network.node(start), goals).outcome,
              Outcome::limit_reached);
  }
}

// The goal's front stays the smaller, in a winding corridor that has more tiles than its search has room for.
TEST(Tiles, GoOnFromTheStartAloneWhenTheSearchFromTheGoalIsFull) {
  constexpr int kWidth = 600;
  constexpr int kHeight = 616;
  PlainGrid plain{kWidth, kHeight, std::vector<double>(kWidth * kHeight, kInfinity)};
  plain.fill({0, 0, kWidth, 100}, 1000);
  for (int y = 112; y < kHeight; y += 15) {
    plain.fill({0, y, kWidth, 1}, 2);
    plain.fill({y % 2 * (kWidth - 1), y - 15, 1, 15}, 2);
  }
  const Snapshot map = snapshot_of(plain.grid(Moves::four));
  const Result result = answer(map, cell_at(300, 50), cell_at(300, 607));
  const Result over_cells = answer(map, cell_at(300, 50), cell_at(300, 607), {.algorithm = Algorithm::astar});
  ASSERT_EQ(result.outcome, Outcome::found);
  EXPECT_EQ(result.cost, over_cells.cost);
  EXPECT_LT(result.counters.expanded, over_cells.counters.expanded / 10);
}

TEST(Tiles, CrossLevelGroundByOneOfItsEqualWays) {
  for (const double cost : {1.1, 1.3, 1.7}) {
    const PlainGrid plain{450, 450, std::vector(450 * 450, cost)};
    const Result result = answer(snapshot_of(plain.grid(Moves::four)), cell_at(3, 3), cell_at(440, 440));
    EXPECT_NEAR(result.cost, 874 * cost, 1e-9);
    EXPECT_LT(result.counters.expanded, 30 * 30 / 4);
  }
}

// Each goal is inside a block of wall, and equally near to four cells of floor, which lie in six tiles.
TEST(Tiles, HandOverWhenAPartialPathHasManyNearestCells) {
  PlainGrid plain{760, 760, std::vector(760 * 760, 2.0)};
  std::vector<Place> goals;
  for (int i = 0; i < 256; ++i) {
    const int x = 22 + (i % 16 * 45);
    const int y = 15 + (i / 16 * 45);
    plain.fill({x - 8, y - 8, 17, 17}, kInfinity);
    goals.emplace_back(cell_at(x, y));
  }
  Search search(solver(), snapshot_of(plain.grid(Moves::four)), {.partial = true});
  const Result& result = search.solve(cell_at(750, 15), goals);
  EXPECT_EQ(result.outcome, Outcome::partial);
  EXPECT_EQ(result.path.nodes.back(), cell_at(706, 15));
}

TEST(Tiles, HandOverWhenStepsVanishBesideTheWhole) {
  PlainGrid plain{60, 5, std::vector<double>(300, 1e-6)};
  plain.fill({2, 0, 1, 5}, 1e14);
  plain.fill({57, 0, 1, 5}, 1e14);
  const Network network = plain.network(Moves::eight);
  const Result result = answer(snapshot_of(plain.grid(Moves::eight)), cell_at(0, 0), cell_at(59, 4));
  expect_answer(network, 0, 299, network.distances(0)[299], result);
}

TEST(Tiles, EveryWidthOfVectorGivesTheSameLabelsAsDijkstra) {
  for (int seed = 0; seed < seeds(64); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto moves = static_cast<Moves>(seed % 4);
    PlainGrid plain = random_raster(random, tiles::kSide, tiles::kSide);
    const int y = below(random, tiles::kSide);
    plain.fill({0, y, 1, 1}, 2);
    const Grid grid = plain.grid(moves);
    const tiles::Ground ground = tiles::Tiling(grid, moves, Avoided()).ground(0);
    const std::vector<double> distances = plain.network(moves).distances(y * tiles::kSide);
    std::vector<tiles::Square> by_width;
    for (const std::size_t width : {2, 4, 8}) {
      tiles::Labels labels{.is_blank = true};
      for (tiles::Line& border : labels.borders) border.fill(kInfinity);
      labels.borders[0][y] = 0;
      tiles::Relaxed relaxed{};
      tiles::relax_with_sweeps(width)(&ground, &labels, nullptr, &relaxed);
      by_width.push_back(labels.cells);
      EXPECT_TRUE(by_width.back() == by_width.front());
    }
    for (int cell = 0; cell < std::ssize(distances); ++cell)
      EXPECT_DOUBLE_EQ(by_width[0][cell / tiles::kSide][cell % tiles::kSide], distances[cell]);
  }
}

}  // namespace
}  // namespace astar::reference
