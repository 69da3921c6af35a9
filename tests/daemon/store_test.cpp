#include <gmock/gmock.h>

#include <set>
#include <thread>
#include <vector>

#include "daemon/store/map_store.h"

namespace astar::daemon {
namespace {

Map small_grid() { return Grid::from_walls(2, 2, std::vector<std::uint8_t>(4), Moves::four); }
Edit one_wall() { return {.cells = {{}}}; }

auto throws(Fault fault) { return testing::Throws<Error>(testing::Property(&Error::fault, fault)); }

TEST(MapStore, ANameNeverReusesARevision) {
  MapStore store(2, 1 << 20);
  EXPECT_EQ(store.put("a", small_grid(), false)->snapshot()->number(), 1);
  EXPECT_EQ(store.edit("a", one_wall()), 2);
  EXPECT_THROW(store.put("a", small_grid(), false), NameTaken);
  EXPECT_EQ(store.put("a", small_grid(), true)->snapshot()->number(), 3);
  store.remove("a");
  EXPECT_EQ(store.put("a", small_grid(), false)->snapshot()->number(), 4);
  store.remove("a");
  // More removed names than the store remembers.
  for (const char* name : {"b", "c", "d"}) {
    store.put(name, small_grid(), false);
    store.remove(name);
  }
  EXPECT_GT(store.put("a", small_grid(), false)->snapshot()->number(), 4);
}

TEST(MapStore, EditsThatRaceWithReplacementsGetRevisionsOfTheirOwn) {
  MapStore store(2, 1 << 20);
  store.put("a", small_grid(), false);
  std::array<std::vector<std::uint64_t>, 3> revisions;
  {
    std::vector<std::jthread> threads;
    threads.reserve(revisions.size());
    for (auto& seen : revisions) {
      threads.emplace_back([&] {
        for (int round = 0; round < 200; ++round) {
          store.put("a", small_grid(), true);
          seen.push_back(store.edit("a", one_wall()));
        }
      });
    }
  }
  std::set<std::uint64_t> distinct;
  for (const auto& seen : revisions) distinct.insert(seen.begin(), seen.end());
  EXPECT_EQ(distinct.size(), 600);
  EXPECT_EQ(store.find("a")->snapshot()->number(), 1201);
}

TEST(MapStore, RefusesNamesThatCouldBePathsOrOptions) {
  MapStore store(10, 1 << 20);
  for (const std::string& name :
       std::vector<std::string>{"", "..", "a/b", "-a", "~a", "a b", "a\n", std::string(129, 'a')}) {
    EXPECT_THAT([&] { store.put(name, small_grid(), false); }, throws(Fault::invalid_input)) << name;
  }
  EXPECT_EQ(store.put("Level_1-b.map", small_grid(), false)->name(), "Level_1-b.map");
}

TEST(MapStore, KeepsToItsLimitsAndFreesWhatIsRemoved) {
  MapStore few(1, 1 << 20);
  few.put("a", small_grid(), false);
  EXPECT_THAT([&] { few.put_unnamed(small_grid()); }, throws(Fault::over_limit));
  few.put("a", small_grid(), true);

  MapStore small(10, bytes_of(small_grid()));
  small.put("a", small_grid(), false);
  EXPECT_THAT([&] { small.put("b", small_grid(), false); }, throws(Fault::over_limit));
  small.remove("a");
  small.put("b", small_grid(), false);
}

TEST(MapStore, OnlyUnnamedMapsThatNobodyHoldsExpire) {
  MapStore store(10, 1 << 20);
  store.put("z", small_grid(), false);
  const std::string idle = store.put_unnamed(small_grid())->name();
  const auto moment = std::chrono::steady_clock::now() + std::chrono::nanoseconds(1);
  const auto held = store.put_unnamed(small_grid());
  EXPECT_EQ(store.named().size(), 1);

  store.expire_unused_since(moment);
  EXPECT_THAT([&] { store.find(idle); }, throws(Fault::not_found));
  EXPECT_EQ(store.find(held->name()), held);
  EXPECT_EQ(store.find("z")->name(), "z");
}

}  // namespace
}  // namespace astar::daemon
