#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "tests/solver/drawn.h"

namespace astar::reference {
namespace {

// The share of the segment from a to b that lies in a closed box, or a negative number if it misses.
double share_inside(Point a, Point b, Point centre, double half_side) {
  double enter = 0;
  double leave = 1;
  for (const auto axis : {&Point::x, &Point::y}) {
    const double run = b.*axis - a.*axis;
    const double offset = centre.*axis - a.*axis;
    if (run == 0 && std::abs(offset) > half_side) return -1;
    if (run == 0) continue;
    enter = std::max(enter, std::min((offset - half_side) / run, (offset + half_side) / run));
    leave = std::min(leave, std::max((offset - half_side) / run, (offset + half_side) / run));
  }
  return leave - enter;
}

TEST(Smooth, NeverTouchesAWallOrRaisesTheCost) {
  int shortened = 0;
  for (int seed = 0; seed < seeds(400) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const PlainGrid plain = PlainGrid::random(random, 30, seed % 3 == 0);
    const Snapshot map = snapshot_of(plain.grid(seed % 2 == 0 ? Moves::four : Moves::eight));
    const Place from = cell_at(below(random, plain.width), below(random, plain.height));
    const Place to = cell_at(below(random, plain.width), below(random, plain.height));
    Options options{{.agent_size = seed % 5 == 0 ? 2U : 1U}};
    const Result stepped = answer(map, from, to, options);
    if (stepped.outcome != Outcome::found) continue;
    options.smooth = true;
    const Result result = answer(map, from, to, options);

    double cost = 0;
    for (std::size_t i = 1; i < result.path.nodes.size(); ++i) {
      const Point a(x_of(result.path.nodes[i - 1]), y_of(result.path.nodes[i - 1]));
      const Point b(x_of(result.path.nodes[i]), y_of(result.path.nodes[i]));
      for (int at = 0; at < plain.width * plain.height; ++at) {
        const int x = at % plain.width;
        const int y = at / plain.width;
        if (plain.open(x, y)) {
          cost += std::max(share_inside(a, b, Point(x, y), 0.5), 0.0) * std::hypot(a.x - b.x, a.y - b.y) *
                  plain.costs[at];
        } else if (options.agent_size == 1) {
          EXPECT_LT(share_inside(a, b, Point(x, y), 0.5), -1e-9);
        } else {
          EXPECT_LT(share_inside(a, b, Point(x - 0.5, y - 0.5), 1.5 - 1e-6), 0);
        }
      }
    }
    EXPECT_NEAR(result.cost, cost, 1e-9 * cost);
    EXPECT_LE(result.cost, stepped.cost * (1 + 1e-9));
    EXPECT_EQ(result.path.nodes.front(), stepped.path.nodes.front());
    EXPECT_EQ(result.path.nodes.back(), stepped.path.nodes.back());
    EXPECT_FALSE(result.optimal);
    shortened += static_cast<int>(result.cost < stepped.cost - 1e-6);
  }
  EXPECT_GT(shortened, 50);
}

TEST(Smooth, CountsCheapStepsAfterAVastOne) {
  // The stepped path pays for the dear cell, which a straight line goes past.
  Grid grid = drawn({".....", "@..@.", "....."});
  grid.fill({0, 0, 5, 3}, 1e17);
  for (int x = 0; x < 5; ++x) grid.fill({x, x / 2}, 1);
  const Result result = answer(snapshot_of(grid), "0,0", "4,2", {.smooth = true});
  EXPECT_GE(result.cost, std::hypot(4, 2));

  Grid diagonal = open_grid(6, 6);
  diagonal.fill({0, 0, 6, 6}, 1e17);
  for (int i = 0; i < 6; ++i) diagonal.fill({i, i}, 1);
  EXPECT_NEAR(answer(snapshot_of(diagonal), "0,0", "5,5", {.smooth = true}).cost, std::hypot(5, 5), 1e-9);
}

TEST(Smooth, CrossesOpenGroundInOneSegment) {
  const Result result = answer(snapshot_of(open_grid(500, 300)), "499,0", "0,299", {.smooth = true});
  EXPECT_EQ(result.path.nodes.size(), 2);
  EXPECT_NEAR(result.cost, std::hypot(499, 299), 1e-9);
}

}  // namespace
}  // namespace astar::reference
