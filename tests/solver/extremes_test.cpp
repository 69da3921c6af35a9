// Inputs that are legal but far from usual: costs of very different sizes, and very many goals.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "solver/query/flood.h"
#include "solver/revision/live_map.h"
#include "tests/index/maps.h"
#include "tests/solver/drawn.h"
#include "tests/solver/expect_error.h"

namespace astar::reference {
namespace {

// Lays bands and blocks of vast or tiny costs over the open cells.
void add_extreme_costs(Random& random, PlainGrid& plain) {
  for (int patch = below(random, 6); patch >= 0; --patch) {
    const double cost = std::array{1e-100, 1e-13, 1e9, 1e12, 1e15, 1e17, 1e100}[below(random, 7)];
    const bool band = patch % 2 == 1;
    const int left = band ? 0 : below(random, plain.width);
    const int top = below(random, plain.height);
    const int right = band ? plain.width : left + 1 + below(random, plain.width - left);
    const int bottom = top + 1 + (band ? 0 : below(random, plain.height - top));
    for (int y = top; y < bottom; ++y) {
      for (int x = left; x < right; ++x) {
        if (plain.open(x, y)) plain.fill({x, y}, cost);
      }
    }
  }
}

PlainGrid rough_ground_from_dear_corner(int side, double corner) {
  Random random(1);
  PlainGrid plain{side, side, {corner}};
  while (std::ssize(plain.costs) < side * side) plain.costs.push_back(1 + (below(random, 900) / 100.0));
  return plain;
}

TEST(Extremes, GridsOfMixedMagnitudesAgreeWithDijkstra) {
  for (int seed = 0; seed < seeds(200) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto moves = static_cast<Moves>(seed % 4);
    PlainGrid plain = PlainGrid::random(random, 36, false);
    add_extreme_costs(random, plain);
    const Network network = plain.network(moves);
    LiveMap map(plain.grid(moves));
    if (seed % 9 == 0) map.prepare({.threads = 1});
    const int start = below(random, network.size());
    const std::vector<double> distances = network.distances(start);
    for (const char* heuristic : {"", "zero"}) {
      Search search(solver(), map.snapshot(), {.heuristic = heuristic});
      for (int i = 0; i < 12; ++i) {
        const int goal = below(random, network.size());
        expect_answer(network, start, goal, distances[goal],
                      search.solve(network.node(start), network.node(goal)));
      }
    }
  }
}

TEST(Extremes, KeysAsCoarseAsABucketAreNotLost) {
  for (int bits = 44; bits < 60; ++bits) {
    std::vector<Arc> arcs(200);
    for (NodeId node = 0; node < 200; ++node) arcs[node] = {node, node + 1, 1};
    arcs[150].weight = std::nextafter(std::ldexp(1.0, bits), kInfinity);
    const Result result = answer(snapshot_of(Graph(NodeNames::numbered(201, 0), arcs)), "0", "200");
    EXPECT_EQ(result.outcome, Outcome::found) << bits;
  }
}

TEST(Extremes, OneVastStepDoesNotMultiplyTheWork) {
  // A heuristic that is only admissible keeps the search on the heap.
  const auto zero = [](std::span<const NodeId> nodes, double* estimates) {
    std::fill_n(estimates, nodes.size(), 0.0);
  };
  const Options on_heap{.callback = {zero, Promise::admissible}};
  for (const double corner : {1e11, 1e12, 1e13}) {
    const PlainGrid plain = rough_ground_from_dear_corner(150, corner);
    const double distance = plain.network(Moves::eight).distances(0).back();
    for (const Options& options : {Options{}, on_heap}) {
      const Result result = answer(snapshot_of(plain.grid(Moves::eight)), "0,0", "149,149", options);
      EXPECT_NEAR(result.cost, distance, 1e-9 * distance);
      EXPECT_LT(result.counters.expanded, 5 * plain.costs.size()) << corner;
    }
  }
}

TEST(Extremes, AFieldStaysExactAfterOneVastStep) {
  const PlainGrid plain = rough_ground_from_dear_corner(100, 1e12);
  const Network network = plain.network(Moves::eight);
  const std::vector<double> distances = network.distances(0);
  Reach reach(solver(), snapshot_of(plain.grid(Moves::eight)), {}, "0,0");
  ASSERT_TRUE(reach.advance(kUnlimited));
  EXPECT_TRUE(std::ranges::is_sorted(reach.reached(), {}, &Reached::cost));
  for (const auto [node, cost] : reach.reached())
    ASSERT_NEAR(cost, distances[network.index(node)], 1e-12 * cost);
}

TEST(Extremes, NoLevelCellIsLostAfterOneVastStep) {
  for (int seed = 0; seed < seeds(70) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    constexpr int kCells = 140 * 130;
    PlainGrid plain{140, 130, std::vector(kCells, 1.0)};
    for (int walls = 0; walls < 100; ++walls) plain.costs[below(random, kCells)] = kInfinity;
    const int start = below(random, kCells);
    plain.costs[start] = 4e15;
    const Network network = plain.network(Moves::eight);
    Reach reach(solver(), snapshot_of(plain.grid(Moves::eight)), {}, network.node(start));
    ASSERT_TRUE(reach.advance(kUnlimited));
    EXPECT_EQ(std::ssize(reach.reached()), kCells - std::ranges::count(network.distances(start), kInfinity));
  }
}

TEST(Extremes, AShortQueryFromADearCellStaysShort) {
  Grid grid = open_grid(600, 600, Moves::eight);
  grid.fill({300, 300}, 1e6);
  grid.fill({350, 280, 1, 40}, kInfinity);
  EXPECT_LT(answer(snapshot_of(grid), "300,300", "400,300").counters.expanded, 10'000);
}

TEST(Extremes, AShortQueryAmongCheapArcsStaysShort) {
  Random random(1);
  int arcs = 0;
  const PlainGraph plain =
      streets(200, [&] { return (++arcs < 70'000 ? 1e-6 : 1) * (1 + (below(random, 100) / 100.0)); });
  const Result result =
      answer(snapshot_of(plain.graph()), NodeId{8040}, NodeId{10'050}, {.heuristic = "zero"});
  EXPECT_LT(result.counters.expanded, 2000);
}

TEST(Extremes, TheLowestCostFollowsEdits) {
  Random random(1);
  PlainGrid plain = rough_ground_from_dear_corner(6, 2);
  Grid grid = plain.grid(Moves::four);
  for (int i = 0; i < 2000; ++i) {
    const Rectangle area{below(random, 5), below(random, 5), 1 + below(random, 2), 1 + below(random, 2)};
    const double cost = std::array{kInfinity, 1.0, 0.5, 2.0, 3.0, 4.0, 5.0, 6.0}[below(random, 8)];
    plain.fill(area, cost);
    grid.fill(area, cost);
    ASSERT_EQ(grid.lowest_cost(), std::ranges::min(plain.costs));
  }

  PlainGraph roads = streets(60, [&] { return 1 + (below(random, 5000) / 100.0); });
  std::erase_if(roads.arcs, [](const Arc& arc) { return arc.tail == arc.head; });
  Graph graph = roads.graph();
  for (int i = 0; i < 100; ++i) {
    const auto cheapest = std::ranges::min_element(roads.arcs, {}, &Arc::weight);
    ASSERT_EQ(graph.cost_per_length(), cheapest->weight);
    cheapest->weight = std::array{kInfinity, 0.5, 7.0, 9.0}[below(random, 4)];
    graph.apply({.weights = {{static_cast<ArcId>(cheapest - roads.arcs.begin()), cheapest->weight}}});
  }
}

TEST(Extremes, APartialPathEndsNearestToAnyOfManyGoals) {
  std::vector<Place> goals;
  for (int y = 200; y < 400; ++y) {
    for (int x = 200; x < 400; ++x) goals.emplace_back(cell_at(x, y));
  }
  goals.emplace_back(cell_at(201, 0));
  Search search(solver(), snapshot_of(open_grid(400, 400)),
                {{.max_cost = 150}, Algorithm::astar, "", {}, 1, 0, true});
  const Result& result = search.solve("0,0", goals);
  EXPECT_EQ(result.outcome, Outcome::partial);
  EXPECT_EQ(result.path.nodes.back(), cell_at(150, 0));
}

TEST(Extremes, AnIndexComparesManyGoalsInSlices) {
  LiveMap map(open_grid(40, 40));
  map.prepare({.threads = 1});
  std::vector<Place> goals;
  for (int x = 39; x >= 0; --x) goals.emplace_back(cell_at(x, 39));
  Search search(solver(), map.snapshot(), {.algorithm = Algorithm::index});
  search.start("7,0", goals);
  int slices = 1;
  while (!search.advance(100)) ++slices;
  EXPECT_GT(slices, 5);
  EXPECT_EQ(search.result().cost, 39);
  EXPECT_EQ(search.result().goal, 32);
}

TEST(Extremes, WithinHasALimitOverAllGoals) {
  Grid grid = open_grid(500, 500);
  grid.fill({1, 0, 499, 500}, kInfinity);
  const std::vector<Place> goals(20'000, cell_at(250, 250));
  Search search(solver(), snapshot_of(grid), {.within = 240});
  expect_error([&] { search.solve("0,0", goals); }, Fault::over_limit, {"within", "16777216"});
}

}  // namespace
}  // namespace astar::reference
