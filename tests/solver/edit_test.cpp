#include <gtest/gtest.h>

#include <atomic>
#include <chrono>
#include <thread>

#include "solver/revision/live_map.h"
#include "tests/solver/drawn.h"
#include "tests/solver/expect_error.h"

namespace astar::reference {
namespace {

// From 0,0 to 2,0 costs 2 while the door is open, and 6 when it is shut.
Grid room_with_door() {
  return drawn({"....................", ".@..................", "...................."});
}
Edit door(bool open) { return {.cells = {{{1, 0}, open ? 1 : kInfinity}}}; }

TEST(Edits, LeaveSearchesInFlightOnTheirRevision) {
  LiveMap map(room_with_door());
  Search search(solver(), map.snapshot(), {.algorithm = Algorithm::astar});
  const Place goal = "2,0";
  search.start("0,0", {&goal, 1});
  EXPECT_EQ(map.edit(door(false)), 2);
  ASSERT_TRUE(search.advance(kUnlimited));
  EXPECT_EQ(search.result().cost, 2);
  EXPECT_EQ(search.result().revision, 1);
  EXPECT_EQ(answer(map.snapshot(), "0,0", goal).cost, 6);
}

TEST(Edits, ReuseRevisionsThatNobodyHolds) {
  LiveMap map(open_grid(100, 100));
  const Revision* first = map.snapshot().get();
  map.edit(door(false));
  EXPECT_EQ(map.snapshot().get(), first);
  for (const bool open : {true, false}) {
    const Snapshot held = map.snapshot();
    map.edit(door(open));
    EXPECT_NE(map.snapshot(), held);
  }
  EXPECT_EQ(map.snapshot().get(), first);
  EXPECT_EQ(first->number(), 4);
}

TEST(Edits, AreWholeOrNothing) {
  LiveMap map(room_with_door());
  Edit edit = door(false);
  edit.cells.push_back({{19, 0, 2, 1}, 1});
  expect_error([&] { map.edit(edit); }, Fault::invalid_input, {"19,0", "outside"});
  edit.cells.back() = {{3, 0}, -1};
  expect_error([&] { map.edit(edit); }, Fault::invalid_input, {"3,0", "positive"});
  edit.cells.pop_back();
  edit.expected_revision = 7;
  expect_error([&] { map.edit(edit); }, Fault::conflict, {"7", "revision 1"});
  const Result result = answer(map.snapshot(), "0,0", "2,0");
  EXPECT_EQ(result.cost, 2);
  EXPECT_EQ(result.revision, 1);
}

TEST(Edits, FindArcsByTheirEnds) {
  const std::vector<Arc> arcs = {{0, 1, 1}, {0, 1, 2}, {1, 0, 3}};
  LiveMap map(Graph(NodeNames::listed({"a", "b"}), arcs));
  map.edit({.arcs = {{ArcEnds{"a", "b"}, 8}}});
  EXPECT_EQ(answer(map.snapshot(), "a", "b").cost, 8);
  EXPECT_EQ(answer(map.snapshot(), "b", "a").cost, 3);
  expect_error([&] { map.edit({.arcs = {{ArcEnds{"a", "a"}, 8}}}); }, Fault::invalid_input,
               {"no arc", "'a'"});
}

TEST(Edits, ThatSplitTheMapStopCostingFloods) {
  LiveMap map(open_grid(200, 200, Moves::eight_any));
  map.edit({.cells = {{{100, 0, 1, 200}, kInfinity}}});
  Result result;
  for (int tries = 0; tries < 1000 && (tries == 0 || result.counters.expanded > 0); ++tries) {
    result = answer(map.snapshot(), "0,0", "199,0");
    EXPECT_EQ(result.outcome, Outcome::unreachable);
  }
  EXPECT_EQ(result.counters.expanded, 0);
}

TEST(Edits, LeaveTheIndexReadyAndInTheEndInUse) {
  LiveMap map(room_with_door());
  EXPECT_TRUE(map.prepare().ready);
  EXPECT_EQ(answer(map.snapshot(), "0,0", "2,0").method.algorithm, Algorithm::index);
  map.edit(door(false));
  EXPECT_TRUE(map.indexes().at(0).ready);
  Result result;
  for (int waits = 0; waits < 3000 && result.method.algorithm != Algorithm::index; ++waits) {
    result = answer(map.snapshot(), "0,0", "2,0");
    EXPECT_EQ(result.cost, 6);
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  EXPECT_EQ(result.method.algorithm, Algorithm::index);
}

TEST(Edits, RaceWithSearches) {
  LiveMap map(room_with_door());
  std::atomic<int> searching = 3;
  std::vector<std::thread> threads;
  for (const char* heuristic : {"", "manhattan", "zero"}) {
    threads.emplace_back([&, heuristic] {
      for (int i = 0; i < 2000; ++i) {
        const Result result = answer(map.snapshot(), "0,0", "2,0", {.heuristic = heuristic});
        EXPECT_EQ(result.cost, result.revision % 2 == 1 ? 2 : 6);
      }
      --searching;
    });
  }
  for (bool open = false; searching > 0; open = !open) map.edit(door(open));
  for (std::thread& thread : threads) thread.join();
}

}  // namespace
}  // namespace astar::reference
