// Work that cannot be sliced stays within what its caller allows: time, threads and memory.

#include <gtest/gtest.h>

#include <future>

#include "solver/index/index.h"
#include "solver/revision/live_map.h"
#include "solver/search/workspace.h"
#include "solver/task_queue.h"
#include "tests/index/maps.h"
#include "tests/solver/drawn.h"
#include "tests/solver/expect_error.h"

namespace astar::reference {
namespace {

Options landmarks(Checkpoint checkpoint) {
  return {.heuristic = "landmarks", .checkpoint = std::move(checkpoint)};
}
void give_up() { throw Error(Fault::cancelled, "given up"); }

TEST(HeuristicTables, CanBeGivenUpAtAnyStage) {
  int checks = 0;
  answer(snapshot_of(open_grid(100, 100)), "0,0", "9,0", landmarks([&] { ++checks; }));
  ASSERT_GT(checks, 64);
  const Snapshot map = snapshot_of(open_grid(100, 100));
  for (const int last : {1, 3, 5, 7, checks / 2, checks}) {
    int made = 0;
    const auto checkpoint = [&] {
      if (++made == last) give_up();
    };
    expect_error([&] { answer(map, "0,0", "9,0", landmarks(checkpoint)); }, Fault::cancelled, {"given up"});
    EXPECT_EQ(made, last);
  }
  EXPECT_EQ(answer(map, "0,0", "9,0", landmarks({})).cost, 9);
}

TEST(HeuristicTables, HoldNoWaiterThatGivesUpAndAreBuiltByOneThatStays) {
  const Snapshot map = snapshot_of(open_grid(100, 100));
  std::future<Result> patient;
  std::promise<void> is_waiting;
  std::once_flag once;
  const auto while_building = [&] {
    std::async(std::launch::async, [&] {
      expect_error([&] { answer(map, "0,0", "9,0", landmarks(give_up)); }, Fault::cancelled, {"given up"});
    }).get();
    patient = std::async(std::launch::async, [&] {
      return answer(map, "0,0", "9,0",
                    landmarks([&] { std::call_once(once, [&] { is_waiting.set_value(); }); }));
    });
    is_waiting.get_future().wait();
    give_up();
  };
  expect_error([&] { answer(map, "0,0", "9,0", landmarks(while_building)); }, Fault::cancelled, {"given up"});
  EXPECT_EQ(patient.get().cost, 9);
}

TEST(IndexAllowance, BoundsTheDefaultBudgetAndALargerOne) {
  Random random(1);
  for (const Map& map : {AnyMap(scattered_walls(random, 90, 0.2).grid(Moves::eight)),
                         AnyMap(streets(50, [&] { return 1.0 + below(random, 9); }).graph())}) {
    const std::size_t allowed = build_index(map, Moves::eight, {})->bytes() * 2 / 3;
    for (const std::size_t max_bytes : {std::size_t{0}, 10 * allowed}) {
      std::size_t claimed = 0;
      const IndexAllowance allowance{allowed, [&](std::size_t bytes) { claimed = bytes; }};
      const auto index = build_index(map, Moves::eight, {.max_bytes = max_bytes, .allowance = allowance});
      EXPECT_EQ(index->bytes(), claimed);
      EXPECT_LE(claimed, allowed);
    }
    expect_error([&] { build_index(map, Moves::eight, {.allowance = {1000}}); }, Fault::over_limit,
                 {"room for 1000"});
  }
}

TEST(WorkspacePool, FreesOnlyWhatLayUnusedForAWholePeriod) {
  WorkspacePool pool(1 << 20, 1 << 20);
  const auto next_epoch = [&] { return pool.lease(8, 100)->labels.next_epoch(100); };
  EXPECT_EQ(next_epoch(), 1);
  pool.release_unused();
  EXPECT_EQ(next_epoch(), 2);
  pool.release_unused();
  pool.release_unused();
  EXPECT_EQ(next_epoch(), 1);
}

TEST(TaskQueue, CancelsARunningTaskAndReplacesAWaitingOne) {
  std::promise<void> started;
  std::promise<void> may_end;
  std::promise<int> ran;
  TaskQueue queue(1);
  queue.add("a", [&](const TaskQueue::Cancelled& cancelled) {
    started.set_value();
    may_end.get_future().wait();
    EXPECT_TRUE(cancelled);
  });
  started.get_future().wait();
  queue.add("b", [](const auto&) { ADD_FAILURE() << "a removed task ran"; });
  for (const int version : {1, 2}) queue.add("a", [&, version](const auto&) { ran.set_value(version); });
  queue.remove("b");
  may_end.set_value();
  EXPECT_EQ(ran.get_future().get(), 2);
}

}  // namespace
}  // namespace astar::reference
