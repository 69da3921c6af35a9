#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <thread>

#include "solver/kinds/grid/grid_path.h"
#include "solver/kinds/grid/grid_tables.h"
#include "solver/kinds/grid/straighten.h"
#include "solver/revision/live_map.h"
#include "tests/index/editing.h"
#include "tests/solver/drawn.h"

namespace astar::reference {
namespace {

const Options kJumps{.algorithm = Algorithm::jps};

Rectangle some_area(Random& random, const PlainGrid& grid, int side) {
  const int x = below(random, grid.width);
  const int y = below(random, grid.height);
  return {x, y, 1 + below(random, std::min(grid.width - x, side)),
          1 + below(random, std::min(grid.height - y, side))};
}

// Blocks and slanting walls, which make the dead ends and chains of corners that fans are pruned of.
PlainGrid ruins(Random& random, int width, int height, int walls) {
  PlainGrid grid{width, height, std::vector(static_cast<std::size_t>(width) * height, 1.0)};
  for (; walls > 0; --walls) {
    Rectangle area = some_area(random, grid, 5);
    const int dx = below(random, 3) - 1;
    for (int steps = below(random, 12); steps >= 0; --steps, area.x += dx, ++area.y) {
      if (area.x >= 0 && area.x + area.width <= width && area.y + area.height <= height)
        grid.fill(area, kInfinity);
    }
  }
  return grid;
}

bool has_graph(const Snapshot& map, Moves moves) {
  return map->map().as<Grid>()->tables().jumps().graph(moves) != nullptr;
}

TEST(Jumps, GiveTheCheapestPathThatAFreshMapWouldAfterEdits) {
  int with_graph = 0;
  for (int seed = 0; seed < seeds(80) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto moves = static_cast<Moves>(seed % 4);
    PlainGrid plain = ruins(random, 8 + below(random, 70), 8 + below(random, 70), below(random, 50));
    // Half of the maps have their tables for this rule only from the first query on.
    LiveMap map(plain.grid(seed % 8 < 4 ? moves : Moves::eight));
    const Options options{{.moves = moves}, Algorithm::jps};
    for (int round = 0; round < 3; ++round) {
      const Network network = plain.network(moves);
      const int start = below(random, network.size());
      const std::vector<double> distances = network.distances(start);
      with_graph += static_cast<int>(has_graph(map.snapshot(), moves));
      {
        Search edited(solver(), map.snapshot(), options);
        Search fresh(solver(), snapshot_of(plain.grid(moves)), options);
        for (int query = 0; query < 30; ++query) {
          const int goal = below(random, network.size());
          const Result& result = edited.solve(network.node(start), network.node(goal));
          expect_answer(network, start, goal, distances[goal], result);
          EXPECT_EQ(result.path, fresh.solve(network.node(start), network.node(goal)).path);
        }
      }
      for (int edits = 1 + below(random, 4); edits > 0; --edits) {
        const CellChange change{some_area(random, plain, chance(random, 0.5) ? 1 : 9),
                                chance(random, 0.5) ? 1 : kInfinity};
        plain.fill(change.area, change.cost);
        map.edit({.cells = {change}});
      }
    }
  }
  EXPECT_GT(with_graph, 2 * seeds(80));
}

TEST(Jumps, TakeLinksFromCornersAndFromOpenGround) {
  int by_jumps = 0;
  for (int seed = 0; seed < seeds(60) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto moves = static_cast<Moves>(seed % 4);
    const PlainGrid plain = ruins(random, 8 + below(random, 90), 8 + below(random, 70), below(random, 60));
    Network network = plain.network(moves);
    std::map<std::pair<int, int>, double> costs;
    for (int links = 1 + below(random, seed % 10 == 0 ? 300 : 20), end = 0; links > 0; --links) {
      // Some go on from where the last one ended, or from the same row.
      const int tail =
          chance(random, 0.3) ? std::max(end - below(random, 3), 0) : below(random, network.size());
      costs[{tail, end = below(random, network.size())}] = below(random, 3) * below(random, 30) / 2.0;
    }
    std::vector<NewArc> links;
    for (const auto& [ends, cost] : costs) {
      const auto [tail, head] = ends;
      links.push_back({{network.node(tail), network.node(head)}, cost});
      if (network.usable[tail] && network.usable[head]) network.steps[tail].push_back({head, cost});
    }
    LiveMap map(plain.grid(moves));
    map.edit({.links = links});
    Search search(solver(), map.snapshot(), seed % 3 == 0 ? kJumps : Options{});
    for (int round = 0; round < 3; ++round) {
      const int start = below(random, network.size());
      const std::vector<double> distances = network.distances(start);
      for (int query = 0; query < 30; ++query) {
        const int goal = below(random, network.size());
        const Result& result = search.solve(network.node(start), network.node(goal));
        expect_answer(network, start, goal, distances[goal], result);
        EXPECT_TRUE(result.optimal);
        by_jumps += static_cast<int>(result.method.algorithm == Algorithm::jps);
      }
    }
  }
  EXPECT_GT(by_jumps, 50 * seeds(60));
}

// Runs and sweeps are cut off here, and several threads work out the same fans.
TEST(Jumps, CrossWideOpenGroundOnSeveralThreads) {
  for (int seed = 0; seed < seeds(4) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto moves = static_cast<Moves>(seed % 4);
    const PlainGrid plain = seed % 3 == 0 ? ruins(random, 900, 60, 12) : ruins(random, 280, 280, 12);
    const Network network = plain.network(moves);
    const int start = below(random, network.size());
    const std::vector<double> distances = network.distances(start);
    const Snapshot map = snapshot_of(plain.grid(moves));
    map->map().shed();
    const auto ask = [&](int first_goal) {
      Search search(solver(), map, kJumps);
      for (int goal = first_goal; goal < network.size(); goal += 997)
        expect_answer(network, start, goal, distances[goal],
                      search.solve(network.node(start), network.node(goal)));
    };
    std::thread other(ask, 500);
    ask(0);
    other.join();
  }
}

TEST(Jumps, KeepTheirTablesSmallThroughEndlessEdits) {
  Random random(1);
  const PlainGrid plain = ruins(random, 60, 60, 30);
  LiveMap map(plain.grid(Moves::eight));
  const std::size_t at_first = map.bytes();
  for (int round = 0; round < 600; ++round) {
    map.edit({.cells = {{{30, 30}, round % 2 == 0 ? kInfinity : 1}}});
    map.snapshot()->map().as<Grid>()->tables().jumps().build(Moves::eight);
    ASSERT_LT(map.bytes(), 8 * at_first);
  }
}

TEST(Straightening, KeepsAPathLegalAndItsCostTheSame) {
  int changed = 0;
  for (int seed = 0; seed < seeds(200) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto moves = static_cast<Moves>(seed % 4);
    const PlainGrid plain = ruins(random, 20, 20, 5);
    const Network network = plain.network(moves);
    const Grid grid = plain.grid(moves);
    // Any walk will do, even one that goes back on itself.
    std::vector<NodeId> walk = {network.node(below(random, network.size()))};
    while (walk.size() < 30 && !network.steps[network.index(walk.back())].empty()) {
      const auto& steps = network.steps[network.index(walk.back())];
      walk.push_back(network.node(steps[below(random, std::min<int>(3, std::ssize(steps)))].to));
    }
    std::vector<NodeId> runs = walk;
    straighten_runs(grid, moves, runs);
    std::vector<NodeId> cells;
    list_cells(runs, cells);
    EXPECT_EQ(cells.front(), walk.front());
    EXPECT_EQ(cells.back(), walk.back());
    if (walk.size() > 1) EXPECT_NEAR(network.walk(cells), network.walk(walk), 1e-9);
    changed += static_cast<int>(cells != walk);
  }
  EXPECT_GT(changed, seeds(200) / 10);
}

TEST(Straightening, LeavesFewTurnsInAWarehouse) {
  PlainGrid plain{100, 61, std::vector(100 * 61, 1.0)};
  for (int x = 1; x < 100; x += 11) {
    for (int y = 1; y < 61; y += 3) plain.fill({x, y, 10, 2}, kInfinity);
  }
  LiveMap map(plain.grid(Moves::four));
  map.prepare({.threads = 1});
  for (const Algorithm algorithm : {Algorithm::jps, Algorithm::index}) {
    Random random(1);
    Search search(solver(), map.snapshot(), {.algorithm = algorithm, .path = PathForm::waypoints});
    for (int query = 0; query < 100; ++query) {
      const auto crossing = [&] { return cell_at(11 * below(random, 10), 3 * below(random, 21)); };
      const NodeId from = crossing();
      const Result& result = search.solve(from, crossing());
      ASSERT_EQ(result.outcome, Outcome::found);
      EXPECT_LE(result.path.nodes.size(), 3);
    }
  }
}

}  // namespace
}  // namespace astar::reference
