#include "solver/system.h"

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <fstream>
#include <map>
#include <thread>

#include "solver/revision/live_map.h"
#include "tests/solver/drawn.h"

namespace astar::reference {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

std::size_t memory_with(const std::map<std::string, std::string>& files) {
  const fs::path root = fs::path(testing::TempDir()) / ("astar-cgroup-" + std::to_string(getpid()));
  for (const auto& [name, content] : files) {
    fs::create_directories((root / name).parent_path());
    std::ofstream(root / name) << content << '\n';
  }
  const std::size_t bytes = usable_memory(root);
  fs::remove_all(root);
  return bytes;
}

TEST(UsableMemory, IsTheLowestLimitOfTheCgroupAndItsAncestors) {
  const std::size_t machine = memory_with({});
  EXPECT_GT(machine, 100'000'000);
  EXPECT_EQ(memory_with({{"proc/self/cgroup", "0::/a/b"}, {"sys/fs/cgroup/a/b/memory.max", "max"}}), machine);
  EXPECT_EQ(memory_with({{"proc/self/cgroup", "0::/a/b:c"},
                         {"sys/fs/cgroup/a/b:c/memory.max", "9000000"},
                         {"sys/fs/cgroup/a/memory.max", "7000000"}}),
            7'000'000);
  EXPECT_EQ(memory_with({{"proc/self/cgroup", "0::/"}, {"sys/fs/cgroup/memory.max", "6000000"}}), 6'000'000);
  EXPECT_EQ(memory_with({{"proc/self/cgroup", "5:cpu:/x\n4:memory:/docker/1\n0::/"},
                         {"sys/fs/cgroup/memory/memory.limit_in_bytes", "5000000"}}),
            5'000'000);
}

Edit wall_at(int x) { return {.cells = {{{x, 0}, kInfinity}}}; }

// Runs the check in a child, which an alarm ends if it hangs.
bool holds_in_a_child(const std::function<bool()>& check) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    _exit(check() ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  return status == 0;
}

// Only queries are made meanwhile.
double cost_by_index(const LiveMap& map) {
  for (;; std::this_thread::sleep_for(10ms)) {
    const Result result = answer(map.snapshot(), "0,0", "9,0");
    if (result.method.algorithm == Algorithm::index) return result.cost;
  }
}

TEST(Fork, LeavesTheChildToRebuildTheIndexAndFreeTheMap) {
  // Before the parent's rebuild, about when it begins, and after it.
  for (const std::chrono::milliseconds wait : {0ms, LiveMap::kUpkeepDelay, 500ms}) {
    auto map = std::make_unique<LiveMap>(open_grid(100, 100));
    map->prepare();
    map->edit(wall_at(1));
    std::this_thread::sleep_for(wait);
    const auto frees = [&] {
      map.reset();
      return true;
    };
    EXPECT_TRUE(holds_in_a_child([&] {
      if (cost_by_index(*map) != 11) return false;
      map->edit({.cells = {{{1, 1}, kInfinity}}});
      return holds_in_a_child([&] { return cost_by_index(*map) == 13; }) && cost_by_index(*map) == 13 &&
             frees();
    }));
    EXPECT_TRUE(holds_in_a_child(frees));
    EXPECT_EQ(cost_by_index(*map), 11);
  }
}

std::ptrdiff_t thread_count() { return std::distance(fs::directory_iterator("/proc/self/task"), {}); }

TEST(Rebuilds, ShareAFewThreadsThatThenEnd) {
  if (!fs::exists("/proc/self/task")) GTEST_SKIP() << "threads cannot be counted here";
  std::vector<std::unique_ptr<LiveMap>> maps(100);
  const std::ptrdiff_t before = thread_count();
  for (auto& map : maps) {
    map = std::make_unique<LiveMap>(open_grid(10, 10));
    map->prepare({.threads = 1});
    map->edit(wall_at(1));
  }
  EXPECT_LE(thread_count(), before + 4);
  for (const auto& map : maps) EXPECT_EQ(cost_by_index(*map), 11);
  for (int waits = 0; waits < 3000 && thread_count() > before; ++waits) std::this_thread::sleep_for(10ms);
  EXPECT_LE(thread_count(), before);
}

}  // namespace
}  // namespace astar::reference
