#include "solver/index/index.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "solver/index/budget.h"
#include "tests/index/maps.h"
#include "tests/solver/expect_error.h"

namespace astar::reference {
namespace {

bool is_close(double cost, double expected) {
  return cost == expected || std::abs(cost - expected) <= 1e-10 * std::min(cost, expected);
}

// Empty unless each cell is a straight or diagonal run from the one before.
std::vector<NodeId> every_cell(const std::vector<NodeId>& turns) {
  std::vector<NodeId> cells = {turns.front()};
  for (const NodeId turn : turns) {
    const int dx = x_of(turn) - x_of(cells.back());
    const int dy = y_of(turn) - y_of(cells.back());
    if (dx != 0 && dy != 0 && std::abs(dx) != std::abs(dy)) return {};
    while (cells.back() != turn)
      cells.push_back(cells.back() + cell_at(std::clamp(dx, -1, 1), std::clamp(dy, -1, 1)));
  }
  return cells;
}

// NaN unless the arcs join the nodes, and no node comes twice.
double walk_arcs(const std::vector<Arc>& arcs, const Path& route) {
  if (route.arcs.size() + 1 != std::set(route.nodes.begin(), route.nodes.end()).size()) return NAN;
  double total = 0;
  for (std::size_t i = 0; i < route.arcs.size(); ++i) {
    const Arc& arc = arcs.at(route.arcs[i]);
    total += arc.tail == route.nodes[i] && arc.head == route.nodes[i + 1] ? arc.weight : NAN;
  }
  return total;
}

struct Sample {
  int starts;
  int goals;
};

// Neighbours first, whose paths miss the transit nodes, and the goals are starts too.
void expect_exact_table(const Index& index, const Network& network, Random& random) {
  const auto goals = index.cursor()->many_to_many();
  std::vector<int> nodes;
  for (int i = 0, first = below(random, network.size()); i < 40; ++i) {
    const int node = i < 10 ? (first + i) % network.size() : below(random, network.size());
    if (!network.usable[node]) continue;
    ASSERT_TRUE(goals->add(network.node(node)));
    nodes.push_back(node);
  }
  for (std::size_t start = 0; start < nodes.size(); start += 20) {
    goals->set_start(network.node(nodes[start]));
    const std::vector<double> distances = network.distances(nodes[start]);
    for (std::size_t goal = 0; goal < nodes.size(); ++goal)
      ASSERT_PRED2(is_close, goals->cost_to(goal), distances[nodes[goal]]);
  }
}

// Walks the route between some pairs of nodes. `arcs` is for graphs.
void expect_exact(const Index& index, const Network& network, const std::vector<Arc>& arcs, Sample sample,
                  Random& random) {
  expect_exact_table(index, network, random);
  const auto cursor = index.cursor();
  Path route;
  for (int i = 0; i < sample.starts; ++i) {
    const int start = below(random, network.size());
    if (!network.usable[start]) continue;
    const std::vector<double> distances = network.distances(start);
    for (int j = 0; j < std::min(sample.goals, network.size()); ++j) {
      // Near goals first: theirs are the paths that miss the transit nodes.
      const int goal = j < 8 || sample.goals >= network.size() ? (start + j) % network.size()
                                                               : below(random, network.size());
      if (!network.usable[goal]) continue;
      const double cost = cursor->find(network.node(start), network.node(goal), &route);
      ASSERT_TRUE(is_close(cost, distances[goal]))
          << start << " to " << goal << ": " << cost << ", not " << distances[goal];
      ASSERT_EQ(cursor->find(network.node(start), network.node(goal), nullptr), cost);
      if (cost == kInfinity) continue;
      ASSERT_EQ(route.nodes.front(), network.node(start));
      ASSERT_EQ(route.nodes.back(), network.node(goal));
      const double walked =
          network.width == 0 ? walk_arcs(arcs, route) : network.walk(every_cell(route.nodes));
      ASSERT_TRUE(is_close(walked, cost))
          << start << " to " << goal << ": walked " << walked << ", not " << cost;
    }
  }
}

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
  for (int seed = 0; seed < 200 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const PlainGrid grid = PlainGrid::random(random, 16, seed % 3 == 0);
    for (const Moves moves : kAllMoves) expect_exact(grid, moves, {4, 256}, random);
  }
}

TEST(Index, AgreesWithDijkstraOnGridsWithMoreSubgoalsThanHubs) {
  for (int seed = 0; seed < 8 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const PlainGrid grid =
        seed < 2 ? scattered_walls(random, 70, 0.2) : PlainGrid::random(random, 90, seed % 2 == 0);
    for (const Moves moves : kAllMoves) expect_exact(grid, moves, {4, 60}, random);
  }
}

TEST(Index, AgreesWithDijkstraOnGraphs) {
  for (int seed = 0; seed < 60 && !HasFailure(); ++seed) {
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

TEST(Index, StoresLongScansWhenItHasTheRoom) {
  Random random(8);
  const PlainGrid grid = scattered_walls(random, 100, 0.002);
  for (const Moves moves : kAllMoves) {
    const auto roomy = build_index(grid.grid(moves), moves, {});
    const auto tight = build_index(grid.grid(moves), moves, {.max_bytes = roomy->bytes() - 1});
    EXPECT_LT(tight->bytes() + (4 * grid.costs.size()), roomy->bytes());
    expect_exact(*roomy, grid.network(moves), {}, {3, 60}, random);
    expect_exact(*tight, grid.network(moves), {}, {3, 60}, random);
  }
}

TEST(Index, TakesDenseGraphs) {
  Random random(3);
  expect_exact(tangle(random, 150, 30'000), {4, 60}, random);
  expect_exact(tangle(random, 800, 3'000), {4, 60}, random);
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
  EXPECT_NEAR(index->cursor()->find(cell_at(0, 0), cell_at(2000, 2000), nullptr),
              (1998 * std::numbers::sqrt2) + 4, 1e-9);
}

TEST(Index, KeepsToItsBudgetOrSaysThatItCannot) {
  Random random(5);
  const PlainGraph graph = streets(40, [&] { return 1.0 + below(random, 50); });
  const PlainGrid grid = scattered_walls(random, 64, 0.15);
  const auto shrink = [&](const Map& map, const Network& network, const std::vector<Arc>& arcs) {
    int built = 0;
    for (std::size_t budget = build_index(map, Moves::eight, {})->bytes(); !HasFailure();
         budget = budget * 2 / 3) {
      SCOPED_TRACE(budget);
      try {
        const auto index = build_index(map, Moves::eight, {.max_bytes = budget});
        EXPECT_LE(index->bytes(), budget);
        expect_exact(*index, network, arcs, {3, 40}, random);
        ++built;
      } catch (const Error& error) {
        EXPECT_EQ(error.fault(), Fault::over_limit);
        break;
      }
    }
    EXPECT_GE(built, 4);
    expect_error([&] { build_index(map, Moves::eight, {.max_bytes = 1}); }, Fault::over_limit, {"budget"});
  };
  shrink(graph.graph(), graph.network(), graph.arcs);
  shrink(grid.grid(Moves::eight), grid.network(Moves::eight), {});
}

TEST(Index, RefusesANetworkThatCannotBeBuilt) {
  expect_error([] { indexing::check_network_size(1, 500'000'001); }, Fault::over_limit,
               {"500000000", "limit"});
  expect_error([] { indexing::check_network_size(std::size_t{1} << 40U, 0); }, Fault::over_limit,
               {"MB", "three quarters"});
}

TEST(Index, RefusesATangleThatItsBudgetCannotTable) {
  Random random(6);
  const AnyMap map = tangle(random, 1'000, 600'000).graph();
  expect_error([&] { build_index(map, Moves::four, {.max_bytes = 10'000'000}); }, Fault::over_limit,
               {"densely", "budget"});
}

}  // namespace
}  // namespace astar::reference
