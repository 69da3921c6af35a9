#include <gmock/gmock.h>

#include <array>
#include <deque>
#include <set>
#include <thread>

#include "daemon/store/map_store.h"
#include "tests/daemon/eventually.h"
#include "tests/solver/kinds.h"

namespace astar::daemon {
namespace {

// The stored form needs Protobuf, which ThreadSanitizer's build does without. Here a value stays in memory,
// and its bytes are its number.
template <class Value>
class KeptInMemory {
 public:
  static std::string keep(const Value& value) {
    const std::scoped_lock lock(mutex);
    values.push_back(value);
    return std::to_string(values.size() - 1);
  }
  static Value fetch(const std::string& number) {
    const std::scoped_lock lock(mutex);
    return values.at(std::stoul(number));
  }

 private:
  static inline std::mutex mutex;
  static inline std::deque<Value> values;
};

AnyMap open_grid() { return Grid::from_walls(100, 100, std::vector<std::uint8_t>(10'000), Moves::four); }

template <class Work>
void race(int threads, Work work) {
  std::vector<std::jthread> racers;
  racers.reserve(threads);
  for (int racer = 0; racer < threads; ++racer) racers.emplace_back(work, racer);
}

TEST(StoreThreads, EditsThatRaceWithReplacementsGetRevisionsOfTheirOwn) {
  MapStore store({.max_maps = 2, .max_bytes = 1 << 20});
  const AnyMap grid = open_grid();
  std::array<std::vector<std::uint64_t>, 3> revisions;
  race(3, [&](int racer) {
    for (int round = 0; round < 50; ++round) {
      store.put("a", grid, true);
      revisions[racer].push_back(store.edit("a", {.cells = {{}}}));
    }
  });
  std::set<std::uint64_t> distinct;
  for (const auto& seen : revisions) distinct.insert(seen.begin(), seen.end());
  EXPECT_EQ(distinct.size(), 150);
  EXPECT_EQ(store.find("a")->snapshot()->number(), 300);
}

TEST(StoreThreads, NoEditIsLostWhileMapsLeaveMemoryAndLogsAreShortened) {
  constexpr int kMaps = 12;
  MapStore store({.max_maps = kMaps, .max_bytes = (kMaps - 2) * open_grid()->bytes()});
  for (int map = 0; map < kMaps; ++map) store.put(std::to_string(map), open_grid(), false);
  const auto is_whole = [&](const std::string& name) {
    const Snapshot revision = store.find(name)->snapshot();
    return as<Grid>(revision->map()).open_cells() == 10'000 - (revision->number() - 1);
  };
  race(3, [&](int racer) {
    for (int round = 0; round < 6 * kMaps; ++round) {
      const std::string name = std::to_string((round + (4 * racer)) % kMaps);
      Edit heavy{.cells = std::vector<CellChange>(12, {{0, 10, 100, 90}, 1})};
      heavy.cells.push_back({{round, racer}});
      store.edit(name, heavy, std::to_string((round * 3) + racer));
      EXPECT_TRUE(is_whole(name));
      if (racer == 0) store.expire_unused_since({});
    }
  });
  for (const MapSummary& map : store.list()) EXPECT_EQ(map.revision, 19);
}

TEST(StoreThreads, IndexesAreRebuiltWhileTheirMapsAreEditedReplacedAndExported) {
  const AnyMap grid = Grid::from_walls(20, 20, std::vector<std::uint8_t>(400), Moves::four);
  MapStore store({.max_maps = 3, .max_bytes = 1 << 22, .max_rebuilds = 2});
  race(3, [&](int racer) {
    const std::string name = std::to_string(racer);
    for (int round = 0; round < 3; ++round) {
      store.put(name, grid, true);
      store.prepare(store.find(name), {.threads = 1});
      store.edit(name, {.cells = {{{5, 5}, 2}}});
      std::this_thread::sleep_for(LiveMap::kUpkeepDelay);
      const std::uint64_t revision = store.edit(name, {.cells = {{{9, 9}}}});
      EXPECT_EQ(store.snapshot_for_export(name)->number(), revision);
      store.release_unused_search_memory();
      store.expire_unused_since({});
    }
    EXPECT_TRUE(eventually([&] { return store.describe(name).summary.indexes.at(0).ready; }));
  });
}

}  // namespace

PackedMap pack(const Map& map) { return {{{0, KeptInMemory<AnyMap>::keep(AnyMap(map))}}}; }
AnyMap unpack_map(std::vector<Part> parts) { return KeptInMemory<AnyMap>::fetch(parts.at(0).body); }
bool is_intact(const Part& /*part*/) { return true; }
std::string pack(const Edit& edit) { return KeptInMemory<Edit>::keep(edit); }
Edit unpack_edit(const std::string& bytes) { return KeptInMemory<Edit>::fetch(bytes); }
std::string pack_shape(const Map& /*map*/) { return "grid"; }
Moves own_moves(const std::string& /*shape*/) { return Moves::four; }

}  // namespace astar::daemon
