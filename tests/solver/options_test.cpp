#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "solver/revision/live_map.h"
#include "tests/solver/drawn.h"
#include "tests/solver/expect_error.h"

namespace astar::reference {
namespace {

// A query's right answer, worked out from the definitions in the manual.
class Oracle {
 public:
  // `ground` is the map as a point finds it, which is what `snap` may move over.
  Oracle(Network network, Network ground, const Options& options)
      : network_(std::move(network)), ground_(std::move(ground)), options_(options) {}

  void check(int asked_start, const std::vector<int>& asked_goals, const Result& result) const {
    const int start = snapped(asked_start);
    const Snapped moved = {network_.node(start), apart(start, asked_start)};
    EXPECT_EQ(result.snapped_start, start == asked_start ? std::nullopt : std::optional(moved));
    if (!network_.usable[start]) return expect_outcome(result, Outcome::start_blocked);
    std::vector<int> goals(asked_goals.size());
    std::ranges::transform(asked_goals, goals.begin(), [&](int goal) { return snapped(goal); });

    const std::vector<double> costs = network_.distances(start);
    const double max_cost = options_.max_cost.value_or(kInfinity) + 1e-9;
    double cheapest = kInfinity;
    bool any_usable = false;
    std::pair nearest(kInfinity, kInfinity);
    for (int node = 0; node < network_.size(); ++node) {
      for (const int goal : goals) {
        any_usable = any_usable || (network_.usable[node] && counts_as(node, goal));
        if (costs[node] == kInfinity) continue;
        if (counts_as(node, goal)) cheapest = std::min(cheapest, costs[node]);
        if (costs[node] <= max_cost) nearest = std::min(nearest, std::pair(apart(node, goal), costs[node]));
      }
    }

    if (cheapest != kInfinity && cheapest <= max_cost) {
      expect_path(result, Outcome::found, start, cheapest);
      if (testing::Test::HasFailure()) return;
      EXPECT_TRUE(result.optimal);
      EXPECT_TRUE(
          counts_as(network_.index(result.path.nodes.back()), goals.at(result.goal.value_or(goals.size()))));
    } else if (options_.partial) {
      expect_path(result, Outcome::partial, start, nearest.second);
    } else if (cheapest != kInfinity) {
      expect_outcome(result, Outcome::limit_reached);
    } else if (!any_usable) {
      expect_outcome(result, Outcome::goal_blocked);
    } else if (options_.max_cost) {
      EXPECT_TRUE(result.path.empty());
    } else {
      expect_outcome(result, Outcome::unreachable);
    }
  }

 private:
  double apart(int a, int b) const {
    return std::sqrt(std::pow(network_.points[a].x - network_.points[b].x, 2) +
                     std::pow(network_.points[a].y - network_.points[b].y, 2));
  }
  bool counts_as(int node, int goal) const {
    return node == goal || (options_.within > 0 && apart(node, goal) <= options_.within);
  }

  // Tries ever larger discs, until the ground that is joined to the node within one has room for the agent.
  int snapped(int node) const {
    if (network_.usable[node] || options_.snap == 0) return node;
    std::vector<int> near;
    for (int other = 0; other < network_.size(); ++other) {
      if (ground_.usable[other] && apart(other, node) <= options_.snap) near.push_back(other);
    }
    std::ranges::stable_sort(near, {}, [&](int other) { return apart(other, node); });
    std::set<int> joined;
    for (auto last = near.begin(); last != near.end(); ++last) {
      if (apart(*last, node) == apart(near.front(), node)) joined.insert(*last);
      for (std::size_t before = 0; std::exchange(before, joined.size()) != joined.size();) {
        for (const int other : std::span(near.begin(), last + 1)) {
          const auto is_joined = [&](const Network::Step& step) { return joined.contains(step.to); };
          if (std::ranges::any_of(ground_.steps[other], is_joined)) joined.insert(other);
          if (joined.contains(other) && network_.usable[other]) return other;
        }
      }
    }
    return node;
  }

  static void expect_outcome(const Result& result, Outcome outcome) {
    EXPECT_EQ(name_of(result.outcome), name_of(outcome));
  }

  void expect_path(const Result& result, Outcome outcome, int start, double cost) const {
    ASSERT_EQ(name_of(result.outcome), name_of(outcome));
    EXPECT_NEAR(result.cost, cost, 1e-9 * cost);
    EXPECT_NEAR(network_.walk(result.path.nodes), cost, 1e-9 * cost);
    EXPECT_EQ(result.path.nodes.at(0), network_.node(start));
  }

  Network network_;
  Network ground_;
  Options options_;
};

// Walls wherever the agent would overlap a wall, an avoided cell or the outside.
PlainGrid placements(PlainGrid plain, const Options& options) {
  for (const Place& place : options.avoid)
    plain.fill({x_of(std::get<NodeId>(place)), y_of(std::get<NodeId>(place))}, kInfinity);
  const int size = static_cast<int>(options.agent_size);
  const auto covers = [&](int dx, int dy) {
    if (options.radius == 0) return dx >= 0 && dy >= 0 && dx < size && dy < size;
    return std::hypot(std::max(std::abs(dx) - 0.5, 0.0), std::max(std::abs(dy) - 0.5, 0.0)) < options.radius;
  };
  PlainGrid fits = plain;
  for (int dy = -3; dy <= 3; ++dy) {
    for (int dx = -3; dx <= 3; ++dx) {
      if (!covers(dx, dy)) continue;
      for (int at = 0; at < plain.width * plain.height; ++at) {
        if (!plain.open((at % plain.width) + dx, (at / plain.width) + dy)) fits.costs[at] = kInfinity;
      }
    }
  }
  return fits;
}

Options random_options(Random& random, const Network& network, double scale) {
  Options options;
  while (chance(random, 0.3)) options.avoid.emplace_back(network.node(below(random, network.size())));
  if (chance(random, 0.3)) options.snap = scale * below(random, 8) / 2;
  if (chance(random, 0.3)) options.within = scale * below(random, 24) / 2;
  if (chance(random, 0.25)) options.max_cost = scale * below(random, 30);
  options.partial = chance(random, 0.4);
  if (chance(random, 0.3)) options.heuristic = std::array{"zero", "euclidean"}[below(random, 2)];
  return options;
}

void ask_and_check(Random& random, const LiveMap& map, const Network& network, const Network& ground,
                   const Options& options) {
  const Oracle oracle(network, ground, options);
  Search search(solver(), map.snapshot(), options, chance(random, 0.2) ? Tracing::on : Tracing::off);
  for (int query = 0; query < 4; ++query) {
    const int start = below(random, network.size());
    std::vector<int> goals(std::array{1, 1, 3, 25}[query]);
    std::ranges::generate(goals, [&] { return below(random, network.size()); });
    std::vector<Place> places(goals.size());
    std::ranges::transform(goals, places.begin(), [&](int goal) { return network.node(goal); });
    search.start(network.node(start), places);
    while (!search.advance(1 + below(random, 200))) {
    }
    oracle.check(start, goals, search.result());
  }
}

void ask_and_check(Random& random, const LiveMap& map, const PlainGrid& plain, const Options& options) {
  const Moves moves = options.moves.value();
  ask_and_check(random, map, placements(plain, options).network(moves),
                placements(plain, {{.avoid = options.avoid}}).network(moves), options);
}

TEST(Options, CombineOnGridsBetweenEdits) {
  for (int seed = 0; seed < seeds(160) && !HasFailure(); ++seed) {
    Random random(seed);
    const bool weighted = seed % 3 == 0;
    PlainGrid plain = PlainGrid::random(random, 26, weighted);
    LiveMap map(plain.grid(Moves::eight));
    std::vector<Snapshot> held(3);
    for (int round = 0; round < 10 && !HasFailure(); ++round) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", round " << round);
      const auto moves = static_cast<Moves>(below(random, 4));
      Options options = random_options(random, plain.network(moves), 1);
      options.moves = moves;
      if (chance(random, 0.2)) {
        options.agent_size = 2 + below(random, 2);
      } else if (chance(random, 0.2)) {
        options.radius = std::array{0.5, 0.6, 1.5, 1.7}[below(random, 4)];
      }
      if (chance(random, 0.2)) map.prepare({.moves = moves, .threads = 1});
      ask_and_check(random, map, plain, options);

      held[below(random, 3)] = chance(random, 0.5) ? map.snapshot() : nullptr;
      Edit edit;
      for (int changes = 1 + below(random, 3); changes > 0; --changes) {
        const int x = below(random, plain.width);
        const int y = below(random, plain.height);
        const Rectangle area{x, y, 1 + below(random, plain.width - x),
                             1 + below(random, std::min(plain.height - y, 2))};
        edit.cells.push_back({area, std::array{kInfinity, 1.0, 0.05, 4.0}[below(random, weighted ? 4 : 2)]});
        plain.fill(area, edit.cells.back().cost);
      }
      EXPECT_EQ(map.edit(edit), round + 2);
    }
  }
}

// Large enough for long jumps and wide buckets, and with so few dear cells that `auto` tries jumps first.
TEST(Options, CombineOnLargeAndNearlyUniformGrids) {
  for (int seed = 0; seed < seeds(24) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    PlainGrid plain;
    while (plain.width * plain.height <= 128 * 128) plain = PlainGrid::random(random, 170, false);
    for (int patches = seed % 3 * 6; patches > 0; --patches)
      plain.fill({below(random, plain.width - 3), below(random, plain.height - 3), 3, 3}, 1.5);
    const LiveMap map(plain.grid(Moves::eight));
    const Moves moves = seed % 2 == 0 ? Moves::four : Moves::eight;
    const Network network = plain.network(moves);
    for (int round = 0; round < 3; ++round) {
      Options options = random_options(random, network, 3);
      options.moves = moves;
      while (round == 0 && options.avoid.size() < 60)
        options.avoid.emplace_back(network.node(below(random, network.size())));
      ask_and_check(random, map, plain, options);
    }
  }
}

TEST(Options, KeepAShortcutUnlessItMeetsWhatItOverlooked) {
  Grid grid = open_grid(40, 40, Moves::eight);
  grid.fill({5, 30}, 9);
  LiveMap map(grid);
  const auto expect = [&](const char* from, const char* to, Algorithm algorithm, double cost) {
    const Result result = answer(map.snapshot(), from, to, {{.avoid = {"5,4"}}});
    EXPECT_EQ(name_of(result.method.algorithm), name_of(algorithm)) << from;
    EXPECT_DOUBLE_EQ(result.cost, cost) << from;
    EXPECT_TRUE(result.optimal);
  };
  const double sqrt2 = std::numbers::sqrt2;
  expect("0,9", "9,9", Algorithm::jps, 9);
  expect("0,4", "9,4", Algorithm::astar, 7 + (2 * sqrt2));
  expect("0,0", "9,9", Algorithm::astar, 2 + (8 * sqrt2));  // it only rounds the avoided cell's corner
  expect("0,30", "9,30", Algorithm::astar, 7 + (2 * sqrt2));
  expect("0,30", "5,30", Algorithm::astar, 9);
  map.prepare({.threads = 1});
  expect("0,30", "5,30", Algorithm::index, 9);
  expect("0,0", "9,9", Algorithm::index, 2 + (8 * sqrt2));
}

TEST(Options, WithinDoesNotSpreadOverAllItsTies) {
  const Result result = answer(snapshot_of(open_grid(300, 300, Moves::four)), "0,0", "250,200",
                               {.algorithm = Algorithm::astar, .within = 20});
  EXPECT_EQ(result.cost, 450 - 28);
  EXPECT_LT(result.counters.expanded, 250 * 200 / 5);
}

TEST(Options, CombineOnGraphsBetweenEdits) {
  for (int seed = 0; seed < seeds(100) && !HasFailure(); ++seed) {
    Random random(seed);
    PlainGraph plain = PlainGraph::random(random, 300);
    LiveMap map(plain.graph());
    for (int round = 0; round < 8 && !plain.arcs.empty() && !HasFailure(); ++round) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", round " << round);
      Network network = plain.network();
      const Options options = random_options(random, network, 5.01);
      for (const Place& place : options.avoid) network.usable[std::get<NodeId>(place)] = false;
      if (chance(random, 0.2)) map.prepare({.threads = 1});
      ask_and_check(random, map, network, network, options);

      const Snapshot held = chance(random, 0.5) ? map.snapshot() : nullptr;
      const auto arc = static_cast<ArcId>(below(random, static_cast<int>(plain.arcs.size())));
      plain.arcs[arc].weight = std::array{kInfinity, 0.0, 0.3, 50.0}[below(random, 4)];
      map.edit({.arcs = {{arc, plain.arcs[arc].weight}}});
    }
  }
}

TEST(Options, ZeroIsALimit) {
  const Snapshot map = snapshot_of(open_grid(9, 1));
  EXPECT_EQ(answer(map, "0,0", "3,0", {{.max_cost = 0}}).outcome, Outcome::limit_reached);
  EXPECT_EQ(answer(map, "0,0", "0,0", {{.max_cost = 0}}).outcome, Outcome::found);
  EXPECT_EQ(answer(map, "0,0", "3,0", {.max_expansions = 0}).outcome, Outcome::limit_reached);
  EXPECT_EQ(answer(map, "0,0", "3,0", {.max_expansions = 4}).outcome, Outcome::found);
  const Result cut = answer(map, "0,0", "8,0", {.partial = true, .max_expansions = 4});
  EXPECT_EQ(cut.outcome, Outcome::partial);
  EXPECT_EQ(cut.counters.expanded, 4);
  EXPECT_EQ(cut.path.nodes.back(), cell_at(3, 0));
}

TEST(Options, APartialPathToAWallDoesNotFlood) {
  Grid grid = open_grid(300, 300);
  grid.fill({10, 10, 3, 3}, kInfinity);
  const Result result = answer(snapshot_of(grid), "0,11", "11,11", {.partial = true});
  EXPECT_EQ(result.path.nodes.back(), cell_at(9, 11));
  EXPECT_LT(result.counters.expanded, 100);
}

// An edit leaves the components joined, until enough searches have failed that they are found afresh.
TEST(Options, NoAnswerDependsOnEarlierQueries) {
  for (int seed = 0; seed < seeds(60) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    PlainGrid plain;
    while (std::min(plain.width, plain.height) < 8) plain = PlainGrid::random(random, 40, seed % 3 == 0);
    LiveMap edited(plain.grid(seed % 2 == 0 ? Moves::four : Moves::eight));
    const Rectangle wall{below(random, plain.width), 0, 1, plain.height};
    edited.edit({.cells = {{wall}}});
    const auto any_cell = [&] {
      return Place(cell_at(below(random, plain.width), below(random, plain.height)));
    };
    for (int query = 0; query < 30; ++query) {
      const Options options = {.algorithm = query % 2 == 0 ? Algorithm::automatic : Algorithm::astar,
                               .within = query % 5 == 0 ? 3.0 : 0.0,
                               .partial = query % 3 != 0};
      const Place start = any_cell();
      std::vector<Place> goals(1 + (query % 4));
      std::ranges::generate(goals, any_cell);
      // Undoing and redoing the wall makes the components stale again.
      edited.edit({.cells = {{wall, 1}, {wall}}});
      const Snapshot stale = edited.snapshot();
      const Result first = Search(solver(), stale, options).solve(start, goals);
      const Result fresh = Search(solver(), snapshot_of(AnyMap(stale->map())), options).solve(start, goals);
      EXPECT_EQ(name_of(first.outcome), name_of(fresh.outcome));
      EXPECT_EQ(first.goal, fresh.goal);
      EXPECT_EQ(first.path.nodes, fresh.path.nodes);
    }
  }
}

TEST(Options, APartialPathTakesACallback) {
  Grid grid = open_grid(9, 9);
  grid.fill({8, 0}, kInfinity);
  const auto to_corner = [](std::span<const NodeId> cells, double* estimates) {
    for (const NodeId cell : cells) *estimates++ = 8 - x_of(cell) + y_of(cell);
  };
  const Result result = answer(snapshot_of(grid), "0,0", "8,0",
                               {.callback = {to_corner, Promise::consistent}, .partial = true});
  EXPECT_EQ(result.cost, 7);
}

TEST(Options, WorldUnitsAreMetres) {
  Grid grid = open_grid(10, 4);
  grid.set_frame({0.5, {1, 2}, std::numbers::pi / 2});
  const Snapshot map = snapshot_of(grid);
  // Turned a quarter, the grid's x runs north and its top is to the west.
  const Result result = answer(map, Point{0.75, 2.25}, "-0.75, 6.75", {{.world = true}});
  EXPECT_EQ(result.path.nodes.front(), cell_at(0, 3));
  EXPECT_EQ(result.path.nodes.back(), cell_at(9, 0));
  EXPECT_DOUBLE_EQ(result.cost, 6);
  EXPECT_NEAR(map->map().world_position(cell_at(9, 0)).value_or(Point{}).y, 6.75, 1e-12);
  EXPECT_EQ(answer(map, "0.75,2.25", "-0.75,6.75", {{.world = true, .max_cost = 5.9}}).outcome,
            Outcome::limit_reached);
  EXPECT_DOUBLE_EQ(
      answer(map, "0.75,2.25", "0.75,6.75", {{.world = true}, Algorithm::automatic, "", {}, 1, 1.5}).cost, 3);
  expect_error([&] { answer(map, "2,2", "0,3", {{.world = true}}); }, Fault::invalid_input,
               {"start 2,2", "outside"});
}

TEST(Options, WorldPointsFindTheNearestNode) {
  const std::vector<Arc> arcs = {{0, 1, 7}, {0, 2, 9}};
  const Snapshot map = snapshot_of(Graph(NodeNames::listed({"west", "east", "far"}), arcs,
                                         Coordinates::geographic, {{179.5, 0}, {-179.9, 0}, {170, 0}}));
  EXPECT_EQ(answer(map, "179.4,0.1", "179.99,0", {{.world = true}}).cost, 7);
  expect_error([&] { answer(map, "179.4,0.1", "0,80", {{.world = true}}); }, Fault::invalid_input,
               {"goal 0,80", "longitude,latitude", "--snap"});
}

TEST(Options, WorldPointsMustBeNearTheGraph) {
  const std::vector<Arc> arcs = {{0, 1, 7}};
  const auto line = [&](Coordinates coordinates, Point from, Point to) {
    return snapshot_of(Graph(NodeNames::numbered(2, 0), arcs, coordinates, {from, to}));
  };
  const auto refuses = [](const Snapshot& map, const char* from, double snap, const char* word) {
    expect_error([&] { answer(map, from, NodeId{1}, {{.world = true, .snap = snap}}); }, Fault::invalid_input,
                 {from, word});
  };
  const Snapshot projected = line(Coordinates::planar, {5000, 9000}, {5000, 9100});
  const Result result = answer(projected, "4940,8920", "5000,9100", {{.world = true}});
  EXPECT_EQ(result.snapped_start, (Snapped{0, 100}));
  EXPECT_EQ(result.snapped_goal, (Snapped{1, 0}));
  refuses(projected, "4940,8919", 0, "--snap");
  refuses(projected, "4940,8920", 99, "--snap");
  refuses(projected, "7.07,50.83", 0, "degrees");
  refuses(line(Coordinates::planar, {0, 0}, {0, 1}), "7,50", 0, "--snap");
  EXPECT_EQ(answer(projected, "0,9000", NodeId{1}, {{.world = true, .snap = 5000}}).cost, 7);

  const Snapshot street = line(Coordinates::geographic, {7, 50}, {7, 50.0001});
  EXPECT_NEAR(answer(street, "7,49.992", NodeId{1}, {{.world = true}}).snapped_start.value().distance, 890,
              1);
  refuses(street, "7,49.99", 0, "1000 m");
}

TEST(Options, SnappingCrossesNoWall) {
  const Snapshot map =
      snapshot_of(drawn({"@@@@......", "@..@......", "@..@......", "@..@......", "@@@@......"}));
  const Options options = {{.radius = 1.2, .snap = 4}};
  EXPECT_EQ(answer(map, "2,2", "7,2", options).outcome, Outcome::start_blocked);
  EXPECT_EQ(answer(map, "0,2", "7,2", {{.radius = 1.2, .snap = 9}}).outcome, Outcome::start_blocked);
  EXPECT_EQ(answer(map, "4,2", "7,2", options).snapped_start, (Snapped{cell_at(5, 2), 1}));
}

TEST(Options, FreeCellsAreCrossedWithoutWandering) {
  Grid grid = open_grid(60, 60);
  grid.fill({1, 0, 58, 60}, 0);
  LiveMap map(grid);
  EXPECT_EQ(answer(map.snapshot(), "0,30", "59,30").path.nodes.size(), 60);
  map.prepare({.threads = 1});
  const Result result = answer(map.snapshot(), "0,30", "59,30");
  EXPECT_EQ(result.cost, 1);
  EXPECT_EQ(std::set(result.path.nodes.begin(), result.path.nodes.end()).size(), result.path.nodes.size());
}

TEST(Options, BadOnesAreNamed) {
  const Snapshot grid = snapshot_of(open_grid(3, 2));
  const Snapshot graph = snapshot_of(Graph(NodeNames::numbered(2, 1), {}));
  const auto refuses = [](const Snapshot& map, const Place& from, const Options& options,
                          std::initializer_list<const char*> words) {
    expect_error([&] { answer(map, from, NodeId{0}, options); }, Fault::invalid_input, words);
  };
  refuses(grid, "-1,1", {}, {"start -1,1", "outside"});
  refuses(grid, cell_at(3, 0), {}, {"3,0", "outside"});
  refuses(grid, Point{0.5, 1}, {}, {"0.5,1", "whole"});
  refuses(grid, "left", {}, {"'left'", "x,y"});
  refuses(grid, "0,0", {.weight = NAN}, {"weight", "nan"});
  refuses(grid, "0,0", {{.max_cost = -1}}, {"max_cost", "-1"});
  refuses(grid, "0,0", {{.agent_size = 0}}, {"agent_size"});
  refuses(grid, "0,0", {{.world = true}}, {"world"});
  refuses(graph, "3", {}, {"'3'", "not a node"});
  refuses(graph, "1.0", {.partial = true}, {"partial", "coordinates"});
  refuses(graph, "1", {.smooth = true}, {"smooth"});
  refuses(graph, "1", {{.moves = Moves::eight}}, {"moves"});
}

}  // namespace
}  // namespace astar::reference
