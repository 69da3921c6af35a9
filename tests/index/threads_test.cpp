#include <algorithm>
#include <future>
#include <thread>

#include "solver/index/index.h"
#include "tests/index/maps.h"
#include "tests/solver/expect_error.h"

namespace astar::reference {
namespace {

// Few distinct weights, so that most pairs have several cheapest paths to choose from.
PlainGraph town(int side) {
  Random random(1);
  return streets(side, [&] { return 1.0 + below(random, 2); });
}

std::vector<std::vector<NodeId>> some_routes(const Index& index, const Network& network) {
  Random random(2);
  const auto cursor = index.cursor();
  std::vector<std::vector<NodeId>> routes;
  while (routes.size() < 300) {
    const int start = below(random, network.size());
    const int goal = below(random, network.size());
    Path route;
    if (!network.usable[start] || !network.usable[goal]) continue;
    cursor->find(network.node(start), network.node(goal), &route);
    routes.push_back(route.nodes);
  }
  return routes;
}

void expect_same_index(const Map& map, const Network& network) {
  const auto alone = build_index(map, Moves::eight, {.threads = 1});
  const auto together = build_index(map, Moves::eight, {.threads = 5});
  EXPECT_EQ(together->bytes(), alone->bytes());
  auto elsewhere = std::async(std::launch::async, [&] { return some_routes(*together, network); });
  EXPECT_EQ(some_routes(*together, network), some_routes(*alone, network));
  EXPECT_EQ(elsewhere.get(), some_routes(*alone, network));
}

TEST(IndexThreads, BuildTheSameIndexHoweverManyThereAre) {
  Random random(3);
  const PlainGrid grid = scattered_walls(random, 90, 0.2);
  expect_same_index(grid.grid(Moves::eight), grid.network(Moves::eight));
  expect_same_index(town(50).graph(), town(50).network());
}

TEST(IndexThreads, ReportRisingProgressOnTheCallingThread) {
  std::vector<double> reports;
  const auto caller = std::this_thread::get_id();
  build_index(town(50).graph(), Moves::four, {.threads = 3, .progress = [&](double fraction) {
                                                EXPECT_EQ(std::this_thread::get_id(), caller);
                                                reports.push_back(fraction);
                                                return true;
                                              }});
  ASSERT_GT(reports.size(), 4);
  EXPECT_EQ(reports.front(), 0);
  EXPECT_EQ(reports.back(), 1);
  EXPECT_TRUE(std::ranges::is_sorted(reports));
}

TEST(IndexThreads, StopInAnyStageWhenCancelled) {
  const AnyMap map = town(40).graph();
  for (const double when : {0.0, 0.06, 0.55, 0.7, 0.8, 1.0}) {
    int refusals = 0;
    const auto progress = [&](double fraction) { return fraction < when || ++refusals == 0; };
    expect_error([&] { build_index(map, Moves::four, {.threads = 3, .progress = progress}); },
                 Fault::cancelled, {"cancelled"});
    EXPECT_EQ(refusals, 1);
  }
}

}  // namespace
}  // namespace astar::reference
