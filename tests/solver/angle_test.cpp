#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <thread>

#include "solver/query/flood.h"
#include "solver/revision/live_map.h"
#include "solver/revision/revision_index.h"
#include "tests/index/editing.h"
#include "tests/solver/drawn.h"
#include "tests/solver/expect_error.h"
#include "tests/solver/plain_angles.h"

namespace astar::reference {
namespace {

const Options kAnyAngle{{Moves::any_angle}};

// Noise has walls that touch and corners in line. Wedges have stairs, and so notches.
PlainGrid random_walls(Random& random, int side) {
  if (chance(random, 0.4)) return PlainGrid::random(random, std::min(side, 14), false);
  PlainGrid grid{2 + below(random, side), 2 + below(random, side)};
  if (chance(random, 0.15)) grid = {70 + below(random, 90), 2 + below(random, 6)};  // rows of several words
  grid.costs.assign(static_cast<std::size_t>(grid.width) * grid.height, 1);
  for (int shapes = 1 + below(random, 7); shapes > 0; --shapes) {
    const int cx = below(random, grid.width);
    const int cy = below(random, grid.height);
    const int across = 1 + below(random, 4);
    const int down = 1 + below(random, 4);
    const int size = below(random, side);
    for (int y = 0; y < grid.height; ++y) {
      for (int x = 0; x < grid.width; ++x) {
        if ((across * std::abs(x - cx)) + (down * std::abs(y - cy)) <= size / 2) grid.fill({x, y}, kInfinity);
      }
    }
  }
  return grid;
}

// Centres, corners, borders and the map's edge are all likely.
Point random_place(Random& random, const PlainGrid& grid) {
  const int parts = 1 << below(random, 4);
  const auto along = [&](int size) {
    return parts == 1 ? below(random, size) : (below(random, (size * parts) + 1) / (1.0 * parts)) - 0.5;
  };
  return {along(grid.width), along(grid.height)};
}

Point usable_place(Random& random, const PlainGrid& grid, const PlainAngles& plain) {
  Point place = random_place(random, grid);
  for (int tries = 0; tries < 20 && !plain.is_usable(place); ++tries) place = random_place(random, grid);
  return place;
}

void expect_line(const PlainAngles& plain, Point start, Point goal, const Result& result) {
  ASSERT_EQ(result.outcome, Outcome::found);
  ASSERT_EQ(result.path.line.front(), start);
  ASSERT_EQ(result.path.line.back(), goal);
  ASSERT_NEAR(plain.walk(result.path.line), result.cost, 1e-9);
}

void expect_shortest(const PlainAngles& plain, Point start, Point goal, const Result& result) {
  SCOPED_TRACE(testing::Message() << start.x << ',' << start.y << " to " << goal.x << ',' << goal.y);
  const double distance = plain.distance(start, goal);
  if (distance == kInfinity) {
    const Outcome from_open_ground = plain.is_usable(goal) ? Outcome::unreachable : Outcome::goal_blocked;
    ASSERT_EQ(result.outcome, plain.is_usable(start) ? from_open_ground : Outcome::start_blocked);
    return;
  }
  expect_line(plain, start, goal, result);
  ASSERT_NEAR(result.cost, distance, 1e-9);
}

void for_each_grid(int count, int side, const auto& test) {
  for (int seed = 0; seed < seeds(count) && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    PlainGrid grid = random_walls(random, side);
    test(random, grid);
  }
}

TEST(AnyAngle, SearchesAndIndexesAgreeWithAPlainVisibilityGraph) {
  for_each_grid(150, 30, [](Random& random, const PlainGrid& grid) {
    const PlainAngles plain(grid, 0);
    LiveMap map(grid.grid(chance(random, 0.5) ? Moves::any_angle : Moves::eight));
    Search search(solver(), snapshot_of(*map.snapshot()->map().as<Grid>()), kAnyAngle);
    map.prepare({.moves = Moves::any_angle, .threads = 1});
    Search prepared(solver(), map.snapshot(), kAnyAngle);
    for (int query = 0; query < 20; ++query) {
      const Point start = query == 0 ? random_place(random, grid) : usable_place(random, grid, plain);
      const Point goal = query == 1 ? random_place(random, grid) : usable_place(random, grid, plain);
      for (Search* each : {&search, &prepared}) {
        const Result& result = each->solve(start, goal);
        expect_shortest(plain, start, goal, result);
        ASSERT_TRUE(result.optimal);
        ASSERT_EQ(result.method.algorithm, each == &search ? Algorithm::astar : Algorithm::index);
      }
    }
  });
}

TEST(AnyAngle, LandmarksStandInForAHierarchyThatDoesNotFit) {
  int guided = 0;
  for_each_grid(60, 30, [&](Random& random, const PlainGrid& grid) {
    LiveMap map(grid.grid(Moves::any_angle));
    std::size_t budget = map.prepare({.threads = 1}).bytes;
    try {
      while (map.snapshot()->index(Moves::any_angle).condition().has_hierarchy)
        map.prepare({.threads = 1, .max_bytes = (budget = budget * 2 / 3) + 1});
    } catch (const Error& error) {
      EXPECT_EQ(error.fault(), Fault::over_limit);
      return;
    }
    ++guided;
    const PlainAngles plain(grid, 0);
    Search search(solver(), map.snapshot(), {});
    for (int query = 0; query < 20; ++query) {
      const Point start = usable_place(random, grid, plain);
      const Point goal = usable_place(random, grid, plain);
      expect_shortest(plain, start, goal, search.solve(start, goal));
      ASSERT_EQ(search.result().method.algorithm, Algorithm::index);
    }
  });
  EXPECT_GT(guided, 10);
}

TEST(AnyAngle, FollowsEditsAndAvoids) {
  for_each_grid(25, 45, [](Random& random, PlainGrid& grid) {
    LiveMap map(grid.grid(Moves::any_angle), 1, LiveMap::Rebuilds::by_owner);
    for (int round = 0; round < 5; ++round) {
      if (round == 2) map.prepare({.threads = 1});
      PlainGrid avoiding = grid;
      Options options;
      for (int count = round % 2 == 0 ? below(random, 4) * below(random, 30) : 0; count > 0; --count) {
        const Rectangle cell{below(random, grid.width), below(random, grid.height)};
        avoiding.fill(cell, kInfinity);
        options.avoid.emplace_back(cell_at(cell.x, cell.y));
      }
      const PlainAngles plain(avoiding, 0);
      for (int query = 0; query < 8; ++query) {
        const Point start = usable_place(random, grid, plain);
        const Point goal = usable_place(random, grid, plain);
        expect_shortest(plain, start, goal, answer(map.snapshot(), start, goal, options));
      }
      map.edit(edit_at_random(grid, false, random));
    }
  });
}

TEST(AnyAngle, KeepsBodiesClearAndPromisesNothing) {
  for_each_grid(60, 20, [](Random& random, PlainGrid& grid) {
    LiveMap map(grid.grid(Moves::any_angle));
    Options options;
    // A disc that stays within its cell is moved as a square of one.
    const int side = 1 + below(random, 3);
    options.agent_size = side;
    options.radius = side == 1 ? 0.5 : 0;
    for (int round = 0; round < 3; ++round) {
      const Rectangle cell{below(random, grid.width), below(random, grid.height)};
      if (round > 0) grid.fill(cell, kInfinity);
      if (round == 1) map.edit({.cells = {{cell}}});
      if (round == 2) options.avoid = {cell_at(cell.x, cell.y)};
      const PlainAngles plain(grid, side);
      for (int query = 0; query < 6; ++query) {
        const Point start = usable_place(random, grid, plain);
        const Point goal = usable_place(random, grid, plain);
        if (!plain.is_usable(start) || !plain.is_usable(goal)) continue;
        const Result result = answer(map.snapshot(), start, goal, options);
        expect_shortest(plain, start, goal, result);
        ASSERT_FALSE(result.optimal);
      }
    }
  });
}

TEST(AnyAngle, KeepsThePromisesOfHeuristicsThatKnowOnlyCells) {
  for_each_grid(120, 30, [](Random& random, const PlainGrid& grid) {
    const PlainAngles plain(grid, 0);
    const Snapshot map = snapshot_of(grid.grid(Moves::any_angle));
    for (const std::string name :
         {"zero", "euclidean", "octile", "landmarks", "callback", "manhattan", "greedy", "weight"}) {
      const Point start = usable_place(random, grid, plain);
      const Point goal = usable_place(random, grid, plain);
      if (plain.distance(start, goal) == kInfinity) continue;
      Options options;
      if (name == "callback") {
        options.callback.promise = Promise::consistent;
        options.callback.estimate = [&](std::span<const NodeId> cells, double* estimates) {
          for (const NodeId cell : cells) *estimates++ = plain.distance(map->map().position(cell), goal);
        };
      } else if (name == "greedy") {
        options.algorithm = Algorithm::greedy;
      } else if (name == "weight") {
        options.weight = 3;
      } else {
        options.heuristic = name;
      }
      const Result result = answer(map, start, goal, options);
      ASSERT_EQ(result.optimal, name != "manhattan" && name != "greedy" && name != "weight");
      (result.optimal ? expect_shortest : expect_line)(plain, start, goal, result);
    }
  });
}

TEST(AnyAngle, TakesSeveralGoalsStopsLimitsAndMatrices) {
  for_each_grid(30, 24, [](Random& random, const PlainGrid& grid) {
    const PlainAngles plain(grid, 0);
    LiveMap map(grid.grid(Moves::any_angle));
    if (chance(random, 0.4)) map.prepare({.threads = 1});
    const Point start = usable_place(random, grid, plain);
    std::vector<Place> goals(chance(random, 0.3) ? 20 : 2);
    std::vector<double> costs;
    costs.reserve(goals.size());
    for (Place& goal : goals)
      costs.push_back(plain.distance(start, goal.emplace<Point>(usable_place(random, grid, plain))));
    MatrixRows matrix(solver(), map.snapshot(), {}, goals, 4);
    for (matrix.start(start); !matrix.advance(7);) {
    }
    EXPECT_THAT(std::vector(matrix.costs().begin(), matrix.costs().end()),
                testing::Pointwise(testing::DoubleNear(1e-9), costs));
    if (costs[0] == kInfinity || costs[1] == kInfinity) return;

    Search search(solver(), map.snapshot(), {});
    const Result& nearest = search.solve(start, goals);
    expect_line(plain, start, std::get<Point>(goals.at(nearest.goal.value())), nearest);
    EXPECT_NEAR(nearest.cost, std::ranges::min(costs), 1e-9);
    Options options;
    options.max_cost = costs[0] * 0.999;
    EXPECT_EQ(answer(map.snapshot(), start, goals[0], options).outcome,
              costs[0] > 0 ? Outcome::limit_reached : Outcome::found);
    options.max_cost = costs[0];
    EXPECT_EQ(answer(map.snapshot(), start, goals[0], options).outcome, Outcome::found);
    options = {};
    options.via = {goals[0]};
    const double onward = plain.distance(std::get<Point>(goals[0]), std::get<Point>(goals[1]));
    EXPECT_THAT(answer(map.snapshot(), start, goals[1], options).cost,
                testing::DoubleNear(costs[0] + onward, 1e-9));
  });
}

const std::vector<std::string> kWall = {".......", "...@...", "...@...", "...@...",
                                        "...@...", "...@...", "...@...", "......."};
const std::vector<Point> kOverTheWall = {{1, 3}, {2.5, 0.5}, {3.5, 0.5}, {5, 3}};

TEST(AnyAngle, IsTracedAsOpenCells) {
  Search search(solver(), snapshot_of(drawn(kWall)), kAnyAngle, Tracing::on);
  const std::vector<Place> goals = {Point{5, 3}};
  search.start(Point{1, 3}, goals);
  EXPECT_EQ(search.start_node(), cell_at(1, 3));
  EXPECT_EQ(search.goal_nodes(), std::vector{cell_at(5, 3)});
  std::vector<NodeId> expanded;
  for (bool done = false; !done;) {
    done = search.advance(1);
    for (const Event& event : search.events()) {
      if (event.kind == EventKind::expanded) expanded.push_back(static_cast<NodeId>(event.node));
    }
    EXPECT_EQ(search.best_path().line,
              std::vector(kOverTheWall.begin(), kOverTheWall.begin() + std::ssize(expanded)));
  }
  EXPECT_THAT(expanded, testing::ElementsAre(cell_at(1, 3), cell_at(2, 0), cell_at(4, 0), cell_at(5, 3)));
}

TEST(AnyAngle, TakesMetresAndSnaps) {
  Grid grid = drawn(kWall, Moves::any_angle);
  grid.set_frame({0.05, {-1, 2}, 0.3});
  const Snapshot map = snapshot_of(grid);
  Options options;
  options.world = true;
  // Both lie on the wall's face, however the metres round.
  const Result result = answer(map, grid.in_world({2.5, 3}), grid.in_world({3.5, 2}), options);
  EXPECT_NEAR(result.cost, 0.05 * 5, 1e-9);
  EXPECT_EQ(result.path.line.at(1), grid.in_world({2.5, 0.5}));
  options = {};
  options.snap = 1;
  const Result snapped = answer(map, Point{2.75, 3}, Point{0, 3}, options);
  EXPECT_EQ(snapped.snapped_start, (Snapped{cell_at(2, 3), 0.75}));
  EXPECT_EQ(snapped.cost, 2);
}

TEST(AnyAngle, TellsAHairFromATouchOnTheLongestMap) {
  PlainGrid grid{kMaxGridSide, 3, std::vector<double>(3 * kMaxGridSide, 1)};
  grid.fill({31'999, 0}, kInfinity);
  const Snapshot map = snapshot_of(grid.grid(Moves::any_angle));
  // This line touches the corner at 31999.5,0.5 exactly.
  EXPECT_EQ(answer(map, Point{-0.5, 1}, Point{63'999.5, 0}).path.line.size(), 2U);
  EXPECT_EQ(answer(map, Point{-0.5, 1}, Point{63'999.5, -2e-9}).path.line.size(), 3U);
}

TEST(AnyAngle, ThreadsShareTheGraphAsItGrows) {
  Random random(1);
  PlainGrid grid{40, 40, std::vector<double>(1600, 1)};
  for (int i = 0; i < 100; ++i) grid.fill({1 + below(random, 38), 1 + below(random, 38)}, kInfinity);
  const Snapshot map = snapshot_of(grid.grid(Moves::eight));
  const auto cross = [&] { return answer(map, Point{0, 0}, Point{39, 39}, kAnyAngle).path; };
  Path other;
  std::thread thread([&] { other = cross(); });
  const Path own = cross();
  thread.join();
  EXPECT_EQ(own, other);
  EXPECT_EQ(own, cross());
}

TEST(AnyAngle, RefusesWithTheReason) {
  const auto refuses = [](const std::vector<std::string>& rows, const Options& options, const char* words,
                          Point from = {}) {
    expect_error([&] { answer(snapshot_of(drawn(rows, Moves::any_angle)), from, Point{}, options); },
                 Fault::invalid_input, {words});
  };
  refuses({".2"}, {}, "--smooth");
  refuses(kWall, {.within = 1}, "within");
  refuses(kWall, {.partial = true}, "partial");
  refuses(kWall, {.smooth = true}, "straight already");
  refuses(kWall, {.algorithm = Algorithm::jps}, "any-angle");
  refuses(kWall, {{.terrain = "@=2"}}, "--smooth");
  refuses(kWall, {{.turn_cost = 1}}, "turn_cost");
  refuses(kWall, {{.clearance = {2, 1}}}, "clearance");
  Grid linked = drawn(kWall);
  linked.add_passages({}, {{{Point{0, 0}, Point{6, 0}}, 1}});
  expect_error([&] { answer(snapshot_of(linked), Point{}, Point{}, kAnyAngle); }, Fault::invalid_input,
               {"links"});
  refuses(kWall, {}, "outside the map", {-0.501, 0});
  expect_error([] { Reach(solver(), snapshot_of(drawn(kWall)), kAnyAngle, Point{}); }, Fault::invalid_input,
               {"any-angle"});
  expect_error([] { LiveMap(drawn({".2"})).prepare({.moves = Moves::any_angle}); }, Fault::invalid_input,
               {"--smooth"});
}

}  // namespace
}  // namespace astar::reference
