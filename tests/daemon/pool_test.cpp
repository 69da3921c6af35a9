#include <gmock/gmock.h>

#include <atomic>
#include <thread>
#include <vector>

#include "daemon/pool/job.h"
#include "daemon/pool/stall_watch.h"
#include "solver/error.h"
#include "tests/daemon/eventually.h"

namespace astar::daemon {
namespace {

using std::chrono::hours;
using std::chrono::microseconds;
using Queue = WorkPool::Queue;

struct Work {
  std::function<bool(std::uint64_t)> advance;
};

bool never() { return false; }

TEST(Quota, GivesOutNoMoreThanItsLimit) {
  Quota quota(10);
  Quota::Share first(quota);
  ASSERT_TRUE(first.resize(6));
  {
    Quota::Share second(quota);
    EXPECT_FALSE(second.resize(5));
    EXPECT_TRUE(second.resize(4));
    EXPECT_FALSE(first.resize(7));
    const Quota::Share moved(std::move(second));
    EXPECT_EQ(quota.used(), 10);
  }
  EXPECT_TRUE(first.resize(1));
  EXPECT_EQ(quota.used(), 1);
}

TEST(WorkPool, RunsNoMoreThanItsThreadsAtOnce) {
  WorkPool pool(2, 100, hours(1));
  std::atomic<int> running = 0;
  std::vector<std::jthread> threads(8);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (int round = 0; round < 50; ++round) {
        Work work{[&](std::uint64_t) {
          EXPECT_LE(++running, 2);
          std::this_thread::sleep_for(microseconds(20));
          --running;
          return true;
        }};
        Job(pool, never).run(work);
      }
    });
  }
}

TEST(WorkPool, ServesFreshAndLongWorkAlternately) {
  WorkPool pool(1, 100, hours(1));
  ASSERT_TRUE(pool.take_turn(Queue::fresh));
  std::string order;
  std::vector<std::jthread> threads;
  for (const char name : std::string("ABCxy")) {
    threads.emplace_back([&, name] {
      pool.take_turn(name < 'a' ? Queue::long_running : Queue::fresh);
      order += name;
      pool.give_back_turn();
    });
    ASSERT_TRUE(eventually([&] { return pool.waiting() == threads.size(); }));
  }
  pool.give_back_turn();
  threads.clear();
  EXPECT_EQ(order, "AxByC");
}

TEST(WorkPool, LetsFreshWorkPastATurnThatIsStuck) {
  WorkPool pool(1, 100, microseconds(100));
  ASSERT_TRUE(pool.take_turn(Queue::fresh));
  EXPECT_FALSE(pool.take_turn(Queue::fresh));
  EXPECT_EQ(pool.waiting(), 0);
  pool.give_back_turn();
  EXPECT_TRUE(pool.take_turn(Queue::long_running));
}

TEST(Job, EndlessJobsTakeTurnsUntilCancelled) {
  WorkPool pool(1, 100, microseconds(200));
  std::atomic<bool> cancelled = false;
  std::array<std::atomic<int>, 3> slices{};
  std::vector<std::jthread> threads;
  threads.reserve(slices.size());
  for (std::atomic<int>& count : slices) {
    threads.emplace_back([&] {
      Work endless{[&](std::uint64_t) {
        std::this_thread::sleep_for(microseconds(50));
        return ++count < 0;
      }};
      EXPECT_THROW(Job(pool, [&] { return cancelled.load(); }).run(endless), Error);
    });
  }
  EXPECT_TRUE(eventually([&] { return slices[0] > 50 && slices[1] > 50 && slices[2] > 50; }));
  cancelled = true;
  threads.clear();
  EXPECT_TRUE(pool.take_turn(Queue::fresh));
}

TEST(Job, FitsItsSlicesToTheCostOfAnExpansion) {
  const auto tenth_budget = [](Clock::duration turn, microseconds per_expansion) {
    WorkPool pool(1, 1, turn);
    std::vector<std::uint64_t> budgets;
    Work work{[&](std::uint64_t budget) {
      std::this_thread::sleep_for(budget * per_expansion);
      budgets.push_back(budget);
      return budgets.size() == 10;
    }};
    Job(pool, never).run(work);
    return budgets.back();
  };
  EXPECT_GT(tenth_budget(hours(1), microseconds(0)), 10'000);
  EXPECT_EQ(tenth_budget(microseconds(1000), microseconds(1000)), 1);
}

TEST(StallWatch, InterruptsOldWaitsOnce) {
  StallWatch watch;
  int interrupted = 0;
  {
    const StallWatch::Wait over(watch, [&] { interrupted += 100; });
  }
  const StallWatch::Wait wait(watch, [&] { ++interrupted; });
  EXPECT_EQ(watch.interrupt_older_than(Clock::now() - hours(1)), 0);
  EXPECT_EQ(watch.interrupt_older_than(Clock::now() + hours(1)), 1);
  EXPECT_EQ(watch.interrupt_older_than(Clock::now() + hours(1)), 0);
  EXPECT_EQ(interrupted, 1);
}

}  // namespace
}  // namespace astar::daemon
