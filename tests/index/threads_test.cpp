#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

#include "solver/index/cursor.h"
#include "solver/index/preparation.h"
#include "solver/query/search.h"
#include "solver/revision/live_map.h"
#include "tests/index/editing.h"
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
  Cursor cursor(index);
  std::vector<std::vector<NodeId>> routes;
  while (routes.size() < 300) {
    const int start = below(random, network.size());
    const int goal = below(random, network.size());
    Path route;
    if (!network.usable[start] || !network.usable[goal]) continue;
    cursor.find(network.node(start), network.node(goal), &route);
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

// Each searcher holds a revision while later ones are made, so indexes are shared, copied and followed at
// once.
template <class Plain>
void expect_exact_while_edited(const Plain& first, AnyMap map, auto next_edit, auto network_of) {
  constexpr int kEdits = 60;
  std::vector<Edit> edits;
  std::vector<Network> networks = {network_of(first)};
  for (Plain plain = first; std::ssize(edits) < kEdits; networks.push_back(network_of(plain)))
    edits.push_back(next_edit(plain));
  LiveMap live(std::move(map), 0);
  live.prepare({.threads = 1});
  std::atomic<int> searches = 0;
  const auto search_until_done = [&](int seed, Algorithm algorithm) {
    Random random(seed);
    for (std::uint64_t revision = 0; revision < kEdits; ++searches) {
      Search search(solver(), live.snapshot(), {.algorithm = algorithm});
      const Network& network = networks[revision = search.revision().number()];
      const int start = below(random, network.size());
      const std::vector<double> distances = network.distances(start);
      for (int goal = below(random, 50); goal < network.size(); goal += 50) {
        if (network.usable[start] && network.usable[goal])
          expect_answer(network, start, goal, distances[goal],
                        search.solve(network.node(start), network.node(goal)));
      }
    }
  };
  std::array searchers = {std::thread(search_until_done, 1, Algorithm::index),
                          std::thread(search_until_done, 2, Algorithm::index),
                          std::thread(search_until_done, 3, Algorithm::automatic)};
  for (int made = 0; const Edit& edit : edits) {
    live.edit(edit);
    if (++made == kEdits / 2) live.prepare({.threads = 1});
    while (made < kEdits && searches < 2 * made) std::this_thread::yield();
  }
  for (std::thread& searcher : searchers) searcher.join();
}

TEST(IndexThreads, AnswerForTheirOwnRevisionWhileTheMapIsEdited) {
  Random random(4);
  const PlainGrid grid = scattered_walls(random, 24, 0.1);
  expect_exact_while_edited(
      grid, grid.grid(Moves::eight), [&](PlainGrid& plain) { return edit_at_random(plain, true, random); },
      [](const PlainGrid& plain) { return plain.network(Moves::eight); });
  expect_exact_while_edited(
      town(20), town(20).graph(), [&](PlainGraph& plain) { return edit_at_random(plain, random); },
      [](const PlainGraph& plain) { return plain.network(); });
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
