#include "solver/index/preparation.h"

#include <algorithm>

#include "solver/fail.h"
#include "solver/index/index.h"
#include "solver/index/index_builder.h"
#include "solver/index/landmark_index.h"
#include "solver/system.h"

namespace astar {
namespace {

constexpr std::size_t kUsualBytes = 256'000'000;
constexpr std::size_t kUsualBytesPerNode = 512;
constexpr std::size_t kUsualBytesWithTables = 58'000'000;

// An index that must still be searched gains about tenfold, which is worth no more than this.
constexpr std::size_t kUsualBytesWithoutHierarchy = 1'250'000'000;

std::shared_ptr<const PluginState> landmark_tables(const Map& map, Moves moves,
                                                   const std::shared_ptr<const Plugin>& landmarks,
                                                   std::size_t max_bytes, ThreadTeam& team) {
  if (!landmarks || map.node_count() * indexing::LandmarkIndex::kLeastBytesPerNode > max_bytes)
    return nullptr;
  team.begin_stage(1);
  auto tables = OpenedPlugin(landmarks, map, moves, [&] { team.checkpoint(0); }).state();
  return tables->bytes <= max_bytes ? tables : nullptr;
}

}  // namespace

std::unique_ptr<Index> build_index(const Map& map, Moves moves, const PrepareOptions& options,
                                   const std::shared_ptr<const Plugin>& landmarks) {
  static const std::size_t installed = usable_memory();
  const std::size_t usual = std::min(kUsualBytes + (kUsualBytesPerNode * map.node_count()), installed / 2);
  const auto budget_for = [&](std::size_t most_by_default) {
    return std::min(options.max_bytes != 0 ? options.max_bytes : std::min(usual, most_by_default),
                    options.allowance.bytes);
  };
  const std::size_t light_budget = std::min(budget_for(kUsualBytesWithoutHierarchy), installed / 3);
  ThreadTeam team(options.threads, options.progress);
  team.begin_stage(0.05);
  std::unique_ptr<Index> index = map.build_index(
      moves, {team, budget_for(usual), budget_for(kUsualBytesWithTables), light_budget, options.order});
  if (!index) {
    auto tables = landmark_tables(map, moves, landmarks, light_budget, team);
    if (!tables && light_budget == options.allowance.bytes)
      fail(Fault::over_limit, "no index of this map fits: the memory for maps has room for {} bytes",
           light_budget);
    if (!tables && light_budget == options.max_bytes) {
      fail(Fault::over_limit,
           "no index of this map fits a memory budget of {} bytes; search it unprepared, or raise the budget",
           light_budget);
    }
    index = std::make_unique<indexing::LandmarkIndex>(std::move(tables), moves);
  }
  team.finish();
  if (options.allowance.claim) options.allowance.claim(index->bytes());
  return index;
}

}  // namespace astar
