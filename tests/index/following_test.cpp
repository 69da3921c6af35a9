// An index that follows edits.

#include <string>

#include "solver/query/flood.h"
#include "solver/query/search.h"
#include "solver/revision/live_map.h"
#include "solver/revision/revision_index.h"
#include "tests/index/editing.h"
#include "tests/index/exactness.h"

namespace astar::reference {
namespace {

// Has the index follow a few edits at a time. Returns how often it could.
int follow_edits(const AnyMap& map, Moves moves, int rounds, Random& random,
                 const std::function<Edit()>& next_edit, const std::function<void(const Index&)>& check) {
  const auto index = build_index(map, moves, {.threads = 1});
  for (int round = 0; round < rounds; ++round) {
    SCOPED_TRACE(round);
    Changes changes;
    for (int edits = 1 + below(random, 3); edits > 0; --edits) {
      const CheckedEdit edit = map->check(next_edit());
      map->make_room_for(edit);
      map->apply(edit);
      changes.add(edit, map);
    }
    changes.everything = changes.everything || chance(random, 0.03);
    if (!index->follow(map, changes, {1e9, 1e9})) return round;
    check(*index);
    if (testing::Test::HasFailure()) return round;
  }
  return rounds;
}

void follow_grid(PlainGrid grid, Moves moves, bool weighted, int rounds, Sample sample, Random& random) {
  SCOPED_TRACE(name_of(moves));
  const int followed = follow_edits(
      grid.grid(moves), moves, rounds, random, [&] { return edit_at_random(grid, weighted, random); },
      [&](const Index& index) { expect_exact(index, grid.network(moves), {}, sample, random); });
  EXPECT_EQ(followed, rounds);
}

TEST(Following, AgreesWithDijkstraOnSmallGrids) {
  for (int seed = 0; seed < seeds(40) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const PlainGrid grid = PlainGrid::random(random, 16, seed % 3 == 0);
    for (const Moves moves : kAllMoves) follow_grid(grid, moves, seed % 2 == 0, 8, {3, 256}, random);
  }
}

TEST(Following, AgreesWithDijkstraWhereLegsAreLong) {
  for (int seed = 0; seed < seeds(4) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const PlainGrid grid = scattered_walls(random, 40, 0.01 * (seed % 8));
    for (const Moves moves : kAllMoves) follow_grid(grid, moves, seed % 2 == 1, 10, {2, 150}, random);
  }
}

// Half of the indexes are told that no queries will repay their hierarchy, so their legs are searched.
TEST(Following, AgreesWithDijkstraOnGridsThroughEveryMethod) {
  std::uint64_t searched = 0;
  for (int seed = 0; seed < seeds(24) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Moves moves = kAllMoves[seed % 4];
    PlainGrid grid = seed % 3 == 0 ? PlainGrid::random(random, 30, seed % 5 == 0)
                                   : scattered_walls(random, 24, 0.02 * (seed % 7));
    LiveMap live(grid.grid(moves), 1, LiveMap::Rebuilds::by_owner);
    auto index = build_index(live.snapshot()->map(), moves, {.threads = 1});
    for (int tries = 0; seed % 8 >= 4 && index->hierarchy() != nullptr && tries < 1000; ++tries) {
      Changes changes;
      const Edit edit = edit_at_random(grid, false, random);
      live.edit(edit);
      changes.add(live.snapshot()->map().check(edit), live.snapshot()->map());
      ASSERT_TRUE(index->follow(live.snapshot()->map(), changes, {.queries = 0, .search_effort = 1e9}));
    }
    live.snapshot()->index(moves).set(std::move(index), {});
    for (int round = 0; round < 30 && !HasFailure(); ++round) {
      SCOPED_TRACE(round);
      Options options{.algorithm = Algorithm::index};
      if (round > 2) live.edit(edit_at_random(grid, seed % 5 < 2, random));
      const Search follows(solver(), live.snapshot(), options);
      PlainGrid avoiding = grid;

      for (int cells = round % 3 == 0 ? 0 : below(random, 9); cells > 0; --cells) {
        const Rectangle cell{below(random, grid.width), below(random, grid.height)};
        avoiding.fill(cell, kInfinity);
        options.avoid.emplace_back(cell_at(cell.x, cell.y));
        options.algorithm = Algorithm::automatic;
      }
      const Network network = avoiding.network(moves);
      const int start = below(random, network.size());
      const std::vector<double> distances = network.distances(start);
      for (int i = 0; i < 20 && network.usable[start]; ++i) {
        const int goal = below(random, network.size());
        if (!network.usable[goal]) continue;
        Search search(solver(), live.snapshot(), options);
        const Result& result = search.solve(network.node(start), network.node(goal));
        expect_answer(network, start, goal, distances[goal], result);
        EXPECT_EQ(result.method.algorithm, Algorithm::index);
        searched += static_cast<int>(options.avoid.empty() && result.counters.expanded > 0);
      }
    }
  }
  EXPECT_GT(searched, 100);
}

TEST(Following, AgreesWithDijkstraOnGraphsThatGrow) {
  for (int seed = 0; seed < seeds(30) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    PlainGraph graph = seed % 3 == 0 ? streets(15, [&] { return 1.0 * below(random, 4); })
                                     : PlainGraph::random(random, seed % 2 == 0 ? 12 : 200);
    const int followed = follow_edits(
        graph.graph(), Moves::four, 15, random, [&] { return edit_at_random(graph, random); },
        [&](const Index& index) { expect_exact(index, graph.network(), graph.arcs, {3, 40}, random); });
    EXPECT_EQ(followed, 15);
  }
}

// Cliques are kept for only some fronts of a hierarchy that has little room.
TEST(Following, AgreesWithDijkstraWithinATightBudget) {
  Random random(1);
  PlainGraph graph = streets(30, [&] { return 1.0 + below(random, 9); });
  LiveMap live(graph.graph());
  const std::size_t roomy = LiveMap(graph.graph()).prepare({.threads = 1}).bytes;
  ASSERT_LE(live.prepare({.threads = 1, .max_bytes = roomy * 6 / 10}).bytes, roomy * 6 / 10);
  for (int round = 0; round < 40 && !HasFailure(); ++round) {
    live.edit(edit_at_random(graph, random));
    Search search(solver(), live.snapshot(), {.algorithm = Algorithm::index});
    const Network network = graph.network();
    const int start = below(random, network.size());
    const std::vector<double> distances = network.distances(start);
    for (int goal = round; goal < network.size(); goal += 37)
      expect_answer(network, start, goal, distances[goal],
                    search.solve(network.node(start), network.node(goal)));
  }
}

TEST(Following, GivesUpOnceAGraphHasGrownFarFromItsOrder) {
  Random random(2);
  PlainGraph graph = streets(50, [] { return 1.0; });
  const auto add_arcs_anywhere = [&] {
    Edit edit;
    for (const Arc arc : tangle(random, 2500, 1000).arcs)
      edit.add_arcs.push_back({{arc.tail, arc.head}, arc.weight});
    return edit;
  };
  EXPECT_LT(follow_edits(graph.graph(), Moves::four, 10, random, add_arcs_anywhere, [](const Index&) {}), 10);
}

TEST(Following, GivesUpOnceAGridHasFarMoreSubgoalsThanItWasBuiltWith) {
  Random random(5);
  const auto vary_every_cell = [&] {
    CellChange change{{0, 0, 200, 200}};
    while (std::ssize(change.costs) < std::ptrdiff_t{200} * 200) change.costs.push_back(1 + below(random, 9));
    return Edit{.cells = {change}};
  };
  EXPECT_EQ(follow_edits(scattered_walls(random, 200, 0).grid(Moves::eight), Moves::eight, 1, random,
                         vary_every_cell, [](const Index&) {}),
            0);
}

// The share of the queries that the index answers, when each few come after a door has moved.
double share_answered_by_index(int queries_per_edit, int reach, int edits_at_first = 0) {
  Random random(3);
  PlainGrid grid = scattered_walls(random, 100, 0.1);
  grid.fill({0, 0, 100, 1}, 1);
  grid.fill({0, 99, 100, 1}, 1);
  grid.fill({0, 1, 1, 98}, 1);
  grid.fill({40, 40, 20, 20}, 3);
  grid.fill({1, 1}, 0.5);
  LiveMap live(grid.grid(Moves::eight), 1, LiveMap::Rebuilds::by_owner);
  live.prepare({.threads = 1});
  for (int i = 0; i < edits_at_first; ++i) live.edit({.cells = {{{2 + (i % 90), 70 + (i / 90)}, kInfinity}}});
  int indexed = 0;
  for (int edits = 0; edits < 20; ++edits) {
    live.edit({.cells = {{{30, 60}, edits % 2 == 0 ? kInfinity : 1}}});
    for (int i = 0; i < queries_per_edit; ++i) {
      Search search(solver(), live.snapshot(), {});
      const Result& result = search.solve(cell_at(0, 0), cell_at(reach, reach == 99 ? 99 : 0));
      indexed += static_cast<int>(result.method.algorithm == Algorithm::index);
    }
  }
  return indexed / (20.0 * queries_per_edit);
}

TEST(Following, HappensOnlyWhereTheQueriesRepayIt) {
  EXPECT_GT(share_answered_by_index(200, 99), 0.9);
  EXPECT_LT(share_answered_by_index(2, 5), 0.1);
  EXPECT_GT(share_answered_by_index(200, 99, 200), 0.5);
}

TEST(Following, GoesOnForAMapThatOnlyMatricesUse) {
  const PlainGraph graph = streets(30, [] { return 1.0; });
  LiveMap live(graph.graph(), 1, LiveMap::Rebuilds::by_owner);
  live.prepare({.threads = 1});
  const std::vector<Place> goals(500, NodeId{899});
  for (int weight = 2; weight < 6; ++weight) {
    live.edit({.all_weights = std::make_shared<std::vector<double>>(graph.arcs.size(), weight)});
    const MatrixRows rows(solver(), live.snapshot(), {}, goals, goals.size());
    EXPECT_FALSE(live.snapshot()->index(Moves::four).condition().is_far_behind) << weight;
  }
}

TEST(Following, TakesInTheEditsThatCameDuringTheBuild) {
  LiveMap live(PlainGrid{10, 10, std::vector<double>(100, 1)}.grid(Moves::four), 1,
               LiveMap::Rebuilds::by_owner);
  const auto build_a_wall = [&](double fraction) {
    if (fraction == 1) live.edit({.cells = {{{5, 0, 1, 9}, kInfinity}}});
    return true;
  };
  EXPECT_TRUE(live.prepare({.threads = 1, .progress = build_a_wall}).ready);
  EXPECT_EQ(Search(solver(), live.snapshot(), {.algorithm = Algorithm::index})
                .solve(cell_at(0, 0), cell_at(9, 0))
                .cost,
            27);
}

TEST(Following, GuidesASearchPastWhatItAvoids) {
  Random random(4);
  const PlainGraph graph = streets(40, [&] { return 10.0 + below(random, 50); });
  LiveMap live(graph.graph());
  live.prepare({.threads = 1});
  const NodeId goal = (40 * 40) - 1;
  const std::vector<NodeId> best = Search(solver(), live.snapshot(), {}).solve(NodeId{0}, goal).path.nodes;
  Options options;
  options.avoid = {best[20], best[50]};
  const Result guided = Search(solver(), live.snapshot(), options).solve(NodeId{0}, goal);
  options.algorithm = Algorithm::astar;
  const Result plain = Search(solver(), live.snapshot(), options).solve(NodeId{0}, goal);
  EXPECT_EQ(guided.method.algorithm, Algorithm::index);
  EXPECT_TRUE(guided.optimal);
  EXPECT_EQ(guided.cost, plain.cost);
  EXPECT_LT(4 * guided.counters.expanded, plain.counters.expanded);
}

}  // namespace
}  // namespace astar::reference
