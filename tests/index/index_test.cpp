#include <numbers>

#include "tests/index/exactness.h"
#include "tests/solver/expect_error.h"

namespace astar::reference {
namespace {

void expect_exact(const PlainGrid& grid, Moves moves, Sample sample, Random& random) {
  SCOPED_TRACE(name_of(moves));
  expect_exact(*build_index(grid.grid(moves), moves, {.threads = 1}), grid.network(moves), {}, sample,
               random);
}

void expect_exact(const PlainGraph& graph, Sample sample, Random& random) {
  expect_exact(*build_index(graph.graph(), Moves::four, {.threads = 1}), graph.network(), graph.arcs, sample,
               random);
}

TEST(Index, AgreesWithDijkstraOnSmallGrids) {
  for (int seed = 0; seed < seeds(200) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const PlainGrid grid = PlainGrid::random(random, 16, seed % 3 == 0);
    for (const Moves moves : kAllMoves) expect_exact(grid, moves, {4, 256}, random);
  }
}

TEST(Index, AgreesWithDijkstraOnLargerGrids) {
  for (int seed = 0; seed < seeds(8) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const PlainGrid grid =
        seed < 2 ? scattered_walls(random, 70, 0.2) : PlainGrid::random(random, 90, seed % 2 == 0);
    for (const Moves moves : kAllMoves) expect_exact(grid, moves, {4, 60}, random);
  }
}

TEST(Index, AgreesWithDijkstraOnGraphs) {
  for (int seed = 0; seed < seeds(60) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const PlainGraph graph = PlainGraph::random(random, seed % 2 == 0 ? 20 : 900);
    expect_exact(graph, {5, 40}, random);
    expect_exact(both_ways(graph), {5, 40}, random);
  }
}

TEST(Index, AgreesWithDijkstraAmongTiesAndFreeArcs) {
  Random random(1);
  for (const int values : {1, 2, 3}) {
    SCOPED_TRACE(values);
    const PlainGraph graph = streets(40, [&] { return 0.1 * below(random, values); });
    expect_exact(graph, {4, 40}, random);
    expect_exact(both_ways(graph), {4, 40}, random);
  }
}

TEST(Index, TellsCostsApartThatDifferInTheNinthDigit) {
  Random random(2);
  expect_exact(streets(30, [&] { return 1 + (3e-9 * below(random, 10)); }), {4, 60}, random);
}

// Their subgoals see many others, so the hierarchy is dense from the start.
TEST(Index, AgreesWithDijkstraInOpenCountry) {
  Random random(7);
  expect_exact(scattered_walls(random, 200, 0.015), Moves::eight, {3, 60}, random);
  for (const double walls : {0.01, 0.05}) {
    for (const Moves moves : kAllMoves)
      expect_exact(scattered_walls(random, 90, walls), moves, {4, 200}, random);
  }
  PlainGrid patches = scattered_walls(random, 100, 0);
  for (int i = 0; i < 40; ++i)
    patches.fill({below(random, 85), below(random, 85), 15, 15}, 0.5 * (1 + below(random, 6)));
  expect_exact(patches, Moves::eight, {3, 60}, random);
}

TEST(Index, TakesDenseGraphs) {
  Random random(3);
  expect_exact(tangle(random, 150, 30'000), {4, 60}, random);
  expect_exact(tangle(random, 800, 3'000), {4, 60}, random);
}

// With its centre first, a star's fronts are as large and as deep as it has nodes.
TEST(Index, RefusesAnOrderThatWouldTakeVastWorkingMemory) {
  indexing::Network star{.vertex_count = 600};
  indexing::Order order;
  for (indexing::Vertex vertex = 0; vertex < star.vertex_count; ++vertex) {
    star.links.push_back({0, vertex, 1});
    order.vertices.push_back(vertex);
    order.group_ends.push_back(vertex + 1);
  }
  EXPECT_FALSE(indexing::Hierarchy::plan(star, order, 256'000'000, [] {}));
  std::ranges::reverse(order.vertices);
  EXPECT_TRUE(indexing::Hierarchy::plan(star, order, 256'000'000, [] {}));
}

TEST(Index, TakesStarsAndLongChains) {
  Random random(4);
  PlainGraph star{std::vector<Point>(5'000)};
  PlainGraph chain = star;
  for (NodeId node = 1; node < star.points.size(); ++node) {
    star.arcs.push_back({0, node, 1.0 + node});
    chain.arcs.push_back({node - 1, node, 0.1});
  }
  expect_exact(both_ways(star), {2, 30}, random);
  expect_exact(chain, {2, 20}, random);
}

TEST(Index, NeedsLessThanAByteForEachCellOfAnOpenGrid) {
  constexpr int kSide = 2048;
  std::vector<std::uint8_t> walls(kSide * kSide);
  walls[(1000 * kSide) + 1000] = 1;
  const auto index = build_index(Grid::from_walls(kSide, kSide, walls, Moves::eight), Moves::eight, {});
  EXPECT_LT(index->bytes(), walls.size());
  EXPECT_NEAR(Cursor(*index).find(cell_at(0, 0), cell_at(2000, 2000), nullptr),
              (1998 * std::numbers::sqrt2) + 4, 1e-9);
}

// Shrinking budgets leave out the labels, the lists of visible subgoals, the runs and the cliques by degrees.
TEST(Index, KeepsToItsBudgetOrSaysThatItCannot) {
  Random random(5);
  const auto shrink = [&](const Map& map, Moves moves, const Network& network, const std::vector<Arc>& arcs) {
    int built = 0;
    for (std::size_t budget = build_index(map, moves, {})->bytes(); !HasFailure(); budget = budget * 3 / 4) {
      SCOPED_TRACE(budget);
      try {
        const auto index = build_index(map, moves, {.max_bytes = budget});
        EXPECT_LE(index->bytes(), budget);
        if (index->hierarchy() != nullptr) expect_exact(*index, network, arcs, {3, 40}, random);
        ++built;
      } catch (const Error& error) {
        EXPECT_EQ(error.fault(), Fault::over_limit);
        break;
      }
    }
    EXPECT_GE(built, 4);
    expect_error([&] { build_index(map, moves, {.max_bytes = 1}); }, Fault::over_limit, {"budget"});
  };
  const PlainGraph graph = streets(40, [&] { return 1.0 + below(random, 50); });
  shrink(graph.graph(), Moves::four, graph.network(), graph.arcs);
  for (const Moves moves : kAllMoves) {
    for (const PlainGrid& grid : {scattered_walls(random, 48, 0.15), scattered_walls(random, 100, 0.002)})
      shrink(grid.grid(moves), moves, grid.network(moves), {});
  }
}

TEST(Index, RefusesATangleThatItsBudgetCannotHold) {
  Random random(6);
  const AnyMap map = tangle(random, 1'000, 600'000).graph();
  expect_error([&] { build_index(map, Moves::four, {.max_bytes = 10'000'000}); }, Fault::over_limit,
               {"no index", "budget"});
}

}  // namespace
}  // namespace astar::reference
