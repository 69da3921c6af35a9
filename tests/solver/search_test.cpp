#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "solver/query/flood.h"
#include "tests/solver/drawn.h"
#include "tests/solver/expect_error.h"

namespace astar::reference {
namespace {

Options method(Algorithm algorithm, const char* heuristic = "", double weight = 1) {
  return {.algorithm = algorithm, .heuristic = heuristic, .weight = weight};
}

// Runs each method from two starts to a few goals. `guaranteed` says which must promise the cheapest path.
void compare_with_dijkstra(Random& random, const Snapshot& map, const Network& network,
                           const std::vector<std::pair<Options, bool>>& methods) {
  for (int starts = 0; starts < 2; ++starts) {
    const int start = below(random, network.size());
    const std::vector<double> distances = network.distances(start);
    for (const auto& [options, guaranteed] : methods) {
      SCOPED_TRACE(std::string(name_of(options.algorithm)) + " " + options.heuristic);
      Search search(solver(), map, options);
      for (int goals = 0; goals < 3; ++goals) {
        const int goal = below(random, network.size());
        const Result& result = search.solve(network.node(start), network.node(goal));
        expect_answer(network, start, goal, distances[goal], result);
        if (result.outcome != Outcome::found) continue;
        EXPECT_EQ(result.optimal, guaranteed);
        if (options.weight > 1) EXPECT_LE(result.cost, options.weight * distances[goal] * (1 + 1e-9));
      }
    }
  }
}

TEST(Search, GridsAgreeWithDijkstraUnderEveryRuleAndHeuristic) {
  for (int seed = 0; seed < seeds(320) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto moves = static_cast<Moves>(seed % 4);
    const PlainGrid plain = PlainGrid::random(random, seed < 280 ? 40 : 120, seed % 8 >= 4);
    compare_with_dijkstra(random, snapshot_of(plain.grid(moves)), plain.network(moves),
                          {{{}, true},
                           {method(Algorithm::astar), true},
                           {method(Algorithm::astar, "zero"), true},
                           {method(Algorithm::astar, "octile"), true},
                           {method(Algorithm::astar, "euclidean"), true},
                           {method(Algorithm::astar, "patchy"), true},
                           {method(Algorithm::astar, "manhattan"), moves == Moves::four},
                           {method(Algorithm::astar, "", 0.5), true},
                           {method(Algorithm::astar, "", 1.5), false},
                           {method(Algorithm::astar, "euclidean-squared"), false},
                           {method(Algorithm::greedy), false},
                           {method(Algorithm::greedy, "euclidean-squared-ends"), false}});
  }
}

// These are searched with wider buckets and fewer moves than small ones.
TEST(Search, LargeGridsAgreeWithDijkstra) {
  for (int seed = 0; seed < seeds(48) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto moves = static_cast<Moves>(seed % 6 % 4);
    PlainGrid plain;
    while (plain.width * plain.height <= 128 * 128) plain = PlainGrid::random(random, 170, seed % 12 >= 6);
    const Snapshot map = snapshot_of(plain.grid(moves));
    const Network network = plain.network(moves);
    compare_with_dijkstra(random, map, network,
                          {{method(Algorithm::astar), true}, {method(Algorithm::astar, "patchy"), true}});

    std::vector<Place> everywhere(network.size());
    for (int node = 0; node < network.size(); ++node) everywhere[node] = network.node(node);
    MatrixRows row(solver(), map, {}, everywhere, 1);
    const int start = below(random, network.size());
    row.start(network.node(start));
    ASSERT_TRUE(row.advance(kUnlimited));
    EXPECT_TRUE(std::ranges::equal(row.costs(), network.distances(start), [](double cost, double distance) {
      return cost == distance || std::abs(cost - distance) < 1e-9 * distance;
    }));
  }
}

TEST(Search, JumpsAgreeWithDijkstraToEveryGoal) {
  for (int seed = 0; seed < seeds(400) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto moves = static_cast<Moves>(seed % 4);
    const PlainGrid plain = PlainGrid::random(random, seed < 360 ? 24 : 200, false);
    const Network network = plain.network(moves);
    Search search(solver(), snapshot_of(plain.grid(moves)),
                  method(Algorithm::jps, seed % 5 == 0 ? "patchy" : ""));
    const int start = below(random, network.size());
    const std::vector<double> distances = network.distances(start);
    for (int goal = 0; goal < network.size(); goal += 1 + (network.size() / 300)) {
      const Result& result = search.solve(network.node(start), network.node(goal));
      expect_answer(network, start, goal, distances[goal], result);
      EXPECT_TRUE(result.optimal);
    }
  }
}

TEST(Search, JumpsFindTheCheapestOfManyGoals) {
  for (int seed = 0; seed < seeds(200) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto moves = static_cast<Moves>(seed % 4);
    const PlainGrid plain = PlainGrid::random(random, seed < 170 ? 40 : 200, false);
    const Network network = plain.network(moves);
    Search search(solver(), snapshot_of(plain.grid(moves)),
                  method(Algorithm::jps, seed % 5 == 0 ? "zero" : ""));
    const int start = below(random, network.size());
    const std::vector<double> distances = network.distances(start);
    for (int query = 0; query < 30; ++query) {
      std::vector<Place> goals;
      double cheapest = kInfinity;
      while (std::ssize(goals) < 2 + query) {
        const int goal = below(random, network.size());
        goals.emplace_back(network.node(goal));
        cheapest = std::min(cheapest, distances[goal]);
      }
      const Result& result = search.solve(network.node(start), goals);
      ASSERT_EQ(result.outcome == Outcome::found, network.usable[start] && cheapest != kInfinity);
      if (result.goal)
        expect_answer(network, start, network.index(std::get<NodeId>(goals[*result.goal])), cheapest, result);
    }
  }
}

TEST(Search, GraphsAgreeWithDijkstra) {
  for (int seed = 0; seed < seeds(200) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const PlainGraph plain = PlainGraph::random(random, seed < 140 ? 40 : 4000);
    compare_with_dijkstra(random, snapshot_of(plain.graph()), plain.network(),
                          {{{}, true},
                           {method(Algorithm::astar, "zero"), true},
                           {method(Algorithm::astar, "euclidean"), true},
                           {method(Algorithm::astar, "euclidean", 2), false},
                           {method(Algorithm::astar, "octile"), false},
                           {method(Algorithm::greedy, "manhattan"), false}});
  }
}

TEST(Search, GreatCirclesStayConsistentAcrossTheGlobe) {
  for (int seed = 0; seed < seeds(30) && !HasFailure(); ++seed) {
    Random random(seed);
    PlainGraph plain = PlainGraph::random(random, 300);
    for (Point& point : plain.points) point = {(point.x * 1.9) - 180, (point.y * 0.9) - 88};
    const Graph measured(NodeNames::numbered(std::ssize(plain.points), 0), {}, Coordinates::geographic,
                         plain.points);
    for (Arc& arc : plain.arcs) arc.weight = measured.distance(arc.tail, arc.head);
    compare_with_dijkstra(
        random, snapshot_of(Graph(measured.names(), plain.arcs, Coordinates::geographic, plain.points)),
        plain.network(), {{method(Algorithm::astar, "euclidean"), true}});
  }
}

TEST(Search, NamesTheArcsThatItTook) {
  const std::vector<Arc> arcs = {{0, 1, 9}, {1, 2, 0}, {0, 1, 2}, {0, 1, 6}};
  const Result result = answer(snapshot_of(Graph(NodeNames::listed({"S", "A", "G"}), arcs)), "S", "G");
  EXPECT_EQ(result.path.arcs, (std::vector<ArcId>{2, 1}));
  EXPECT_EQ(result.cost, 2);
  EXPECT_EQ(result.method.heuristic, "zero");
}

// Replays a trace, and returns the path that its parents give.
std::vector<NodeId> check_trace(const std::vector<Event>& events, const Result& result) {
  std::map<std::uint64_t, Event> opened;
  Counters counters;
  std::uint64_t expanding = events.front().node;
  for (const Event& event : events) {
    if (event.kind == EventKind::opened) {
      ++counters.opened;
      EXPECT_EQ(event.parent, expanding);
      opened[event.node] = event;
    } else {
      ++counters.expanded;
      expanding = event.node;
      EXPECT_EQ(opened.at(event.node).g, event.g);
    }
  }
  EXPECT_EQ(counters.expanded, result.counters.expanded);
  EXPECT_EQ(counters.opened, result.counters.opened);
  std::vector path = {static_cast<NodeId>(expanding)};
  while (opened.at(path.front()).parent != path.front())
    path.insert(path.begin(), opened.at(path.front()).parent);
  return path;
}

TEST(Search, TracesAndSlicesChangeNothing) {
  for (int seed = 0; seed < seeds(60) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const PlainGrid plain = PlainGrid::random(random, 100, seed % 3 == 0);
    const auto moves = static_cast<Moves>(seed % 4);
    const Snapshot map = snapshot_of(plain.grid(moves));
    const Options options = method(Algorithm::astar, seed % 5 == 0 ? "zero" : "");
    const Place from = cell_at(below(random, plain.width), 0);
    const Place to = cell_at(below(random, plain.width), plain.height - 1);
    const Result whole = answer(map, from, to, options);
    if (whole.outcome != Outcome::found) continue;
    for (const Tracing tracing : {Tracing::off, Tracing::on}) {
      Search search(solver(), map, options, tracing);
      search.start(from, {&to, 1});
      std::vector<Event> events;
      for (bool done = false; !done;) {
        const std::uint64_t before = search.progress().counters.expanded;
        const int budget = 1 + below(random, 40);
        done = search.advance(budget);
        if (!done) EXPECT_EQ(search.progress().counters.expanded, before + budget);
        EXPECT_EQ(search.best_path().nodes.front(), std::get<NodeId>(from));
        events.insert(events.end(), search.events().begin(), search.events().end());
      }
      EXPECT_EQ(search.result().path.nodes, whole.path.nodes);
      EXPECT_EQ(search.result().counters.expanded, whole.counters.expanded);
      if (tracing == Tracing::on) EXPECT_EQ(check_trace(events, whole), whole.path.nodes);
    }
  }
}

TEST(Search, FloodsTowardsAnUnreachableGoalOnlyWhenTraced) {
  const Snapshot map = snapshot_of(drawn({"...@.", "...@."}));
  EXPECT_EQ(answer(map, "0,0", "4,0").counters.expanded, 0);
  const Result traced = Search(solver(), map, {}, Tracing::on).solve("0,0", "4,0");
  EXPECT_EQ(traced.outcome, Outcome::unreachable);
  EXPECT_EQ(traced.counters.expanded, 6);
}

TEST(Search, GoalsOutOfReachDoNotChangeATracedPath) {
  // The walled-off goal would draw the search down the left side.
  const Snapshot map = snapshot_of(drawn({".....", ".....", ".....", "@....", ".@..."}));
  for (const char* from : {"0,0", "1,0", "0,1", "2,0"}) {
    const std::vector<Place> goals = {"0,4", "4,4"};
    const Result plain = Search(solver(), map, method(Algorithm::astar)).solve(from, goals);
    const Result traced = Search(solver(), map, method(Algorithm::astar), Tracing::on).solve(from, goals);
    EXPECT_EQ(traced.path.nodes, plain.path.nodes);
    EXPECT_EQ(traced.counters.expanded, plain.counters.expanded);
  }
}

TEST(Search, ShowsNoWayThroughAnAvoidedCellWhileItRuns) {
  PlainGrid plain{60, 9, std::vector(60 * 9, 1.0)};
  for (int x = 10; x < 60; x += 10) plain.fill({x, x % 20 == 0 ? 0 : 2, 1, 7}, kInfinity);
  const NodeId avoided = cell_at(10, 1);
  Search search(solver(), snapshot_of(plain.grid(Moves::eight)), {{.avoid = {avoided}}});
  const Place goal = cell_at(59, 4);
  search.start(cell_at(0, 4), {&goal, 1});
  ASSERT_EQ(search.result().method.algorithm, Algorithm::jps);
  while (!search.advance(1)) ASSERT_EQ(std::ranges::count(search.best_path().nodes, avoided), 0);
  EXPECT_EQ(search.result().outcome, Outcome::found);
}

// The corridor widens the buckets until one would hold most of the field.
TEST(Search, ExpandsAFieldOnceAfterALongCorridor) {
  constexpr int kSide = 300;
  for (const double corner_cost : {1, 2}) {
    Random random(1);
    PlainGrid plain{kSide, kSide, std::vector(kSide * kSide, 1.0)};
    for (int cell = 10 * kSide; cell < (kSide - 20) * kSide; ++cell) {
      if (chance(random, 0.1)) plain.costs[cell] = kInfinity;
    }
    plain.fill({0, 1, kSide - 1, 1}, kInfinity);
    plain.fill({1, 3, kSide - 1, 1}, kInfinity);
    plain.fill({140, kSide - 11, 21, 1}, kInfinity);
    plain.costs.back() = corner_cost;
    const Network network = plain.network(Moves::eight_one_side);
    const int goal = network.index(cell_at(150, kSide - 10));
    const Snapshot map = snapshot_of(plain.grid(Moves::eight_one_side));
    Search search(solver(), map, method(Algorithm::astar), Tracing::on);
    const Result& result = search.solve(network.node(0), network.node(goal));
    expect_answer(network, 0, goal, network.distances(0)[goal], result);
    std::set<std::uint64_t> cells;
    for (const Event& event : search.events()) {
      if (event.kind == EventKind::expanded) cells.insert(event.node);
    }
    EXPECT_LT(result.counters.expanded, cells.size() + (cells.size() / 5));
  }
}

TEST(Search, WalksStraightAcrossOpenGround) {
  for (const Moves moves : {Moves::four, Moves::eight}) {
    const Result result =
        answer(snapshot_of(open_grid(400, 300, moves)), "0,0", "399,299", method(Algorithm::astar));
    EXPECT_EQ(result.counters.expanded, result.path.nodes.size());
  }
}

TEST(Search, AutoRunsWhatWasAskedFor) {
  const Snapshot map = snapshot_of(open_grid(30, 30, Moves::eight));
  const auto algorithm = [&](const Options& options) {
    return answer(map, "0,0", "9,20", options).method.algorithm;
  };
  EXPECT_EQ(algorithm({}), Algorithm::jps);
  EXPECT_EQ(algorithm({.heuristic = "octile"}), Algorithm::astar);
  EXPECT_EQ(algorithm({{.moves = Moves::eight_any}}), Algorithm::jps);
  EXPECT_EQ(Search(solver(), map, {}, Tracing::on).solve("0,0", "9,20").method.algorithm, Algorithm::astar);
  expect_error([&] { algorithm({{.avoid = {"1,1"}}, Algorithm::jps}); }, Fault::invalid_input,
               {"jps", "avoid"});
  expect_error([&] { algorithm({.algorithm = Algorithm::index}); }, Fault::invalid_input, {"not prepared"});
}

TEST(Search, GivesCompactPaths) {
  const Snapshot map = snapshot_of(drawn({"....", "@@@.", "@@@."}));
  EXPECT_EQ(answer(map, "0,0", "3,2", {.path = PathForm::waypoints}).path.nodes,
            (std::vector{cell_at(0, 0), cell_at(3, 0), cell_at(3, 2)}));
  const Result bare = answer(map, "0,0", "3,2", {.path = PathForm::none});
  EXPECT_TRUE(bare.path.empty());
  EXPECT_EQ(bare.cost, 5);
}

TEST(Search, StaysRightWhenItsLabelsRunOutOfEpochs) {
  for (const char* top : {".@..", ".@.1", ".@.2"}) {
    Search search(solver(), snapshot_of(drawn({top, "...."})),
                  method(top[3] == '1' ? Algorithm::jps : Algorithm::astar));
    for (int i = 0; i < 17'000; ++i)
      ASSERT_EQ(search.solve(cell_at(0, i % 2), cell_at(2, 0)).cost, 4 - (i % 2)) << i;
  }
}

TEST(Search, LeasesMemoryWithinItsBudget) {
  const Solver small(solver().plugins(), {.leased_bytes = 150'000});
  const Snapshot map = snapshot_of(open_grid(100, 100));
  {
    Search first(small, map, method(Algorithm::astar));
    first.solve("0,0", "99,99");
    EXPECT_GT(small.leased_bytes(), 0);
    expect_error([&] { Search(small, map, method(Algorithm::astar)).solve("0,0", "9,9"); }, Fault::over_limit,
                 {"150000"});
  }
  EXPECT_EQ(small.leased_bytes(), 0);
}

}  // namespace
}  // namespace astar::reference
