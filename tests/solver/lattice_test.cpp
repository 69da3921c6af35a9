// Hexes and voxels.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "solver/query/flood.h"
#include "solver/revision/live_map.h"
#include "tests/index/editing.h"
#include "tests/solver/drawn.h"
#include "tests/solver/expect_error.h"
#include "tests/solver/plain_lattice.h"

namespace astar::reference {
namespace {

PlainLattice lattice_for(int seed, Random& random) {
  const Moves moves = kLatticeRules[seed % kLatticeRules.size()];
  return PlainLattice::random(random, moves, 1, is_for_voxels(moves) ? 10 : 24, seed % 2 == 1);
}

// Makes the places that it avoids walls of the model.
Options avoiding(Random& random, PlainLattice& plain, const Map& map) {
  Options options;
  for (int left = chance(random, 0.4) ? 1 + (plain.size() / 30) : 0; left > 0; --left) {
    const int cell = below(random, plain.size());
    options.avoid.emplace_back(map.describe(map.node_at(cell)));
    plain.costs[cell] = kInfinity;
  }
  return options;
}

void expect_cheapest_paths(Random& random, PlainLattice plain, const Snapshot& map, int queries) {
  // Always the same pricing, which must follow the edits.
  const bool is_priced = is_for_hexes(plain.moves) && chance(random, 0.4);
  if (is_priced) {
    std::ranges::replace(plain.costs, kInfinity, 0.125);
    std::ranges::replace(plain.costs, 2.0, kInfinity);
  }
  Options options = avoiding(random, plain, map->map());
  if (is_priced) options.terrain = "@=0.125,2=inf";
  options.heuristic = std::array{"", "", "", "", "zero", "euclidean", "landmarks"}[below(random, 7)];
  const Network network = plain.network();
  const int start = below(random, plain.size());
  const std::vector<double> distances = network.distances(start);
  Search search(solver(), map, options);
  for (int query = 0; query < queries; ++query) {
    const int goal = below(random, plain.size());
    const Result& result = search.solve(network.node(start), network.node(goal));
    expect_answer(network, start, goal, distances[goal], result);
    EXPECT_TRUE(result.optimal);
    if (!result.path.empty()) EXPECT_NEAR(network.walk(result.path.nodes), result.cost, 1e-9 * result.cost);
  }
}

TEST(Lattices, PathsAreCheapestThroughEdits) {
  for (int seed = 0; seed < seeds(56) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    PlainLattice plain = lattice_for(seed, random);
    LiveMap live(plain.map(), 1, LiveMap::Rebuilds::by_owner);
    if (is_for_hexes(plain.moves) && seed % 3 != 0) live.prepare({.threads = 1});
    for (int round = 0; round < 4; ++round) {
      expect_cheapest_paths(random, plain, live.snapshot(), 12);
      const Snapshot held = chance(random, 0.3) ? live.snapshot() : nullptr;
      const Edit edit{.cells = {plain.random_change(random, seed % 4 != 0)}};
      plain.apply(edit.cells[0]);
      live.edit(edit);
    }
  }
}

// Only on large maps do hexes leave moves out.
TEST(Lattices, PathsAreCheapestOnLargeHexGrids) {
  for (int seed = 0; seed < seeds(4) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed + 2);
    const auto moves = static_cast<Moves>(static_cast<int>(Moves::hex_odd_rows) + (seed % 4));
    const PlainLattice plain = PlainLattice::random(random, moves, 129, 132, (seed + (seed / 4)) % 2 == 1);
    expect_cheapest_paths(random, plain, snapshot_of(plain.map()), 20);
  }
}

TEST(Lattices, AnIndexOfHexesAnswersAndFollowsEdits) {
  Random random(5);
  PlainLattice plain = PlainLattice::random(random, Moves::hex_even_columns, 20, 20, true);
  LiveMap live(plain.map(), 1, LiveMap::Rebuilds::by_owner);
  live.prepare({.threads = 1});
  Options options;
  options.algorithm = Algorithm::index;
  for (int round = 0; round < 30; ++round) {
    const Network network = plain.network();
    const int start = below(random, plain.size());
    const int goal = below(random, plain.size());
    const Result result = answer(live.snapshot(), network.node(start), network.node(goal), options);
    EXPECT_EQ(result.method.algorithm, Algorithm::index);
    expect_answer(network, start, goal, network.distances(start)[goal], result);
    const Edit edit{
        .cells = {{{below(random, 19), below(random, 19), 2, 2}, plain.random_cost(random, true)}}};
    plain.apply(edit.cells[0]);
    live.edit(edit);
  }
}

TEST(Lattices, FieldsAndMatricesAgreeWithDijkstra) {
  for (int seed = 0; seed < seeds(28) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    PlainLattice plain = lattice_for(seed, random);
    LiveMap live(plain.map(), 1, LiveMap::Rebuilds::by_owner);
    if (is_for_hexes(plain.moves) && seed % 3 != 0) live.prepare({.threads = 1});
    const Options options = avoiding(random, plain, live.snapshot()->map());
    const Network network = plain.network();
    const int start = below(random, plain.size());
    const std::vector<double> distances = network.distances(start);
    const auto expect_costs = [&](std::span<const double> costs) {
      for (std::size_t cell = 0; cell < costs.size(); ++cell)
        EXPECT_NEAR(std::min(costs[cell], 1e9), std::min(distances[cell], 1e9), 1e-9) << cell;
    };

    std::vector<double> field(plain.size(), kInfinity);
    Reach reach(solver(), live.snapshot(), options, network.node(start));
    reach.advance(kUnlimited);
    for (const auto& [node, cost] : reach.reached()) field[network.index(node)] = cost;
    expect_costs(field);

    std::vector<Place> goals;
    while (std::ssize(goals) < plain.size()) goals.emplace_back(network.node(static_cast<int>(goals.size())));
    MatrixRows rows(solver(), live.snapshot(), options, goals, 8);
    rows.start(network.node(start));
    rows.advance(kUnlimited);
    expect_costs(rows.costs());
  }
}

TEST(Lattices, WithinSnapAndPartialGoByTheStraightLine) {
  for (int seed = 0; seed < seeds(84) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    PlainLattice plain = lattice_for(seed, random);
    const Snapshot map = snapshot_of(plain.map());
    Options options = avoiding(random, plain, map->map());
    const Network network = plain.network();
    const int start = below(random, plain.size());
    if (!network.usable[start]) continue;
    const std::vector<double> distances = network.distances(start);
    // Walls where there are enough, so that paths are partial; and at times more than are scanned one by one.
    std::vector<int> goals;
    std::vector<Place> places;
    for (int tries = 0; std::ssize(goals) < (seed % 3 == 0 ? 20 : 1); ++tries) {
      const int goal = below(random, plain.size());
      if (distances[goal] != kInfinity && tries < 400) continue;
      places.emplace_back(network.node(goals.emplace_back(goal)));
    }
    const auto gap = [&](int cell) {
      double least = kInfinity;
      for (const int goal : goals) least = std::min(least, plain.distance(cell, goal));
      return std::round(least * 1e6) / 1e6;
    };
    const auto solve = [&] { return Search(solver(), map, options).solve(network.node(start), places); };

    const double radius = 0.5 * below(random, 9);
    double cheapest = kInfinity;
    std::pair nearest(kInfinity, kInfinity);
    double snapped = kInfinity;
    for (int cell = 0; cell < plain.size(); ++cell) {
      if (gap(cell) <= radius) cheapest = std::min(cheapest, distances[cell]);
      if (distances[cell] != kInfinity) nearest = std::min(nearest, {gap(cell), distances[cell]});
      if (network.usable[cell]) snapped = std::min(snapped, plain.distance(cell, goals[0]));
    }
    options.within = radius;
    EXPECT_NEAR(std::min(solve().cost, 1e9), std::min(cheapest, 1e9), 1e-9);

    options.within = 0;
    options.partial = true;
    const Result partial = solve();
    ASSERT_FALSE(partial.path.empty());
    EXPECT_EQ(gap(network.index(partial.path.nodes.back())), nearest.first);
    EXPECT_NEAR(partial.cost, nearest.second, 1e-9);

    options.snap = radius;
    places.resize(1);
    const std::optional<Snapped> moved = solve().snapped_goal;
    ASSERT_EQ(moved.has_value(), snapped > 0 && snapped <= radius + 1e-9);
    if (moved) EXPECT_NEAR(plain.distance(network.index(moved->node), goals[0]), snapped, 1e-9);
  }
}

TEST(Lattices, EveryBundledHeuristicKeepsItsPromise) {
  for (int seed = 0; seed < seeds(14); ++seed) {
    Random random(seed);
    const PlainLattice plain = lattice_for(seed, random);
    const Network network = plain.network();
    const Snapshot map = snapshot_of(plain.map());
    const int start = below(random, plain.size());
    const std::vector<double> distances = network.distances(start);
    for (const char* name : {"manhattan", "octile", "landmarks", "euclidean-squared-ends"}) {
      Options options;
      options.heuristic = name;
      Search search(solver(), map, options);
      for (int goal = 0; goal < plain.size(); goal += 17)
        expect_answer(network, start, goal, distances[goal],
                      search.solve(network.node(start), network.node(goal)));
    }
  }
}

AnyMap open_hexes() { return map_of_cells(open_grid(9, 9, Moves::hex_odd_rows)); }
AnyMap open_voxels() {
  return VoxelGrid::painted({9, 9, 9}, Moves::twenty_six, [](const auto&) {});
}

TEST(Lattices, WaypointsAreTheTurns) {
  Options options;
  options.path = PathForm::waypoints;
  EXPECT_EQ(answer(snapshot_of(open_hexes()), "0,0", "3,6", options).path.nodes,
            (std::vector{cell_at(0, 0), cell_at(3, 6)}));
  const Result result = answer(snapshot_of(open_voxels()), "0,0,0", Point3{8, 3, 3}, options);
  EXPECT_EQ(result.path.nodes, (std::vector<NodeId>{0, 273, 278}));
  EXPECT_NEAR(result.cost, 5 + (3 * std::sqrt(3)), 1e-12);
}

TEST(Lattices, AQueryMayPriceHexes) {
  LiveMap live(map_of_cells(drawn({".@.", ".3."}, Moves::hex_odd_rows)));
  const Options swims{{.terrain = "3=9"}};
  const Options climbs{{.terrain = "@=2"}};
  EXPECT_EQ(answer(live.snapshot(), "0,0", "2,0").cost, 5);
  EXPECT_EQ(answer(live.snapshot(), "0,0", "2,0", swims).cost, 11);
  live.edit({.cells = {{{1, 1}}}});
  EXPECT_EQ(answer(live.snapshot(), "0,0", "2,0", swims).outcome, Outcome::unreachable);
  EXPECT_EQ(answer(live.snapshot(), "0,0", "2,0", climbs).cost, 3);
}

TEST(Lattices, AnOlderPluginIsToldOnlyWhatIsTrue) {
  static astar_plugin_map seen;
  const auto older = std::make_shared<Plugin>(astar_plugin_descriptor{
      .name = "older",
      .description = "",
      .open_map = [](const astar_plugin_map* map, std::uint32_t*, void**) -> const char* {
        seen = *map;
        return nullptr;
      }});
  const AnyMap voxels = open_voxels();
  const OpenedPlugin opened(older, voxels, Moves::six);
  EXPECT_EQ(seen.kind, ASTAR_PLUGIN_GRAPH);
  EXPECT_EQ(seen.node_count, 729);
  EXPECT_EQ(seen.arcs(&opened.view(), 728, nullptr, 0), 3);

  Options options;
  options.heuristic = "patchy";
  expect_error([&] { answer(snapshot_of(open_hexes()), "0,0", "1,1", options); }, Fault::invalid_input,
               {"patchy", "knows a hex grid"});
}

TEST(Lattices, WhatDoesNotApplyIsRefused) {
  const auto refuses = [](const AnyMap& map, const Place& place, const Options& options, const char* words) {
    expect_error([&] { answer(snapshot_of(map), place, place, options); }, Fault::invalid_input, {words});
  };
  refuses(open_grid(3, 3), "0,0", {{.moves = Moves::hex_odd_rows}}, "loaded as squares");
  refuses(open_grid(3, 3), "0,0", {{.moves = Moves::six}}, "for voxels");
  refuses(open_grid(3, 3), Point3{}, {}, "flat map");
  refuses(open_hexes(), "0,0", {{.moves = Moves::hex_even_rows}}, "loaded as hex-odd-rows");
  refuses(open_hexes(), "0,0", {{.agent_size = 2}}, "agent_size is for square grids");
  refuses(open_hexes(), "0,0", {{.turn_cost = 1}}, "turn_cost is for square grids");
  refuses(open_voxels(), "0,0,0", {{.radius = 2}}, "radius is for square grids");
  refuses(open_voxels(), "0,0,0", {{.moves = Moves::eight}}, "6 or 26");
  refuses(open_voxels(), "0,0", {}, "x,y,z");
  refuses(open_voxels(), "0,9,0", {}, "outside the map");
  refuses(open_voxels(), "0,0,0.5", {}, "whole numbers");

  LiveMap voxels(open_voxels());
  expect_error([&] { voxels.prepare(); }, Fault::invalid_input, {"cannot be prepared"});
  expect_error([&] { voxels.edit({.cells = {{}}}); }, Fault::invalid_input, {"no z"});
  expect_error([&] { voxels.edit({.cells = {{.layers = Layers{8, 2}}}}); }, Fault::invalid_input,
               {"outside"});
  expect_error([&] { voxels.edit({.cells = {{.cost = -1, .layers = Layers{}}}}); }, Fault::invalid_input,
               {"0,0,0 costs -1"});
  expect_error([] { LiveMap(open_hexes()).edit({.cells = {{.layers = Layers{}}}}); }, Fault::invalid_input,
               {"flat"});
  expect_error([] { LiveMap(open_hexes()).edit({.links = {{{"0,0", "5,5"}, 1}}}); }, Fault::invalid_input,
               {"links"});
  expect_error([] { return Extent(2048, 1024, 1024); }, Fault::over_limit, {"limit"});
}

TEST(Lattices, ASealedVoxelIsKnownToBeOutOfReach) {
  LiveMap live(open_voxels());
  const auto expanded = [&] { return answer(live.snapshot(), "0,0,0", "4,4,4").counters.expanded; };
  live.edit({.cells = {{.area = {3, 3, 3, 3}, .layers = Layers{3, 3}},
                       {.area = {4, 4}, .cost = 1, .layers = Layers{4}}}});
  EXPECT_GE(expanded(), 729 - 27);
  EXPECT_EQ(expanded(), 0);
  live.edit({.cells = {{.area = {4, 4}, .cost = 1, .layers = Layers{3}}}});
  EXPECT_EQ(answer(live.snapshot(), "0,0,0", "4,4,4").outcome, Outcome::found);
}

}  // namespace
}  // namespace astar::reference
