#include "solver/index/preparation.h"

#include <algorithm>

#include "solver/fail.h"
#include "solver/index/index.h"
#include "solver/index/index_builder.h"
#include "solver/system.h"

namespace astar {
namespace {

constexpr std::size_t kUsualBytes = 256'000'000;
constexpr std::size_t kUsualBytesPerNode = 512;
constexpr std::size_t kUsualBytesWithTables = 58'000'000;

}  // namespace

std::unique_ptr<Index> build_index(const Map& map, Moves moves, const PrepareOptions& options) {
  static const std::size_t installed = usable_memory();
  const std::size_t usual = std::min(kUsualBytes + (kUsualBytesPerNode * map.node_count()), installed / 2);
  ThreadTeam team(options.threads, options.progress);
  team.begin_stage(0.05);
  const std::size_t budget =
      std::min(options.max_bytes != 0 ? options.max_bytes : usual, options.allowance.bytes);
  auto index = map.build_index(
      moves, {team, budget, options.max_bytes != 0 ? budget : std::min(budget, kUsualBytesWithTables),
              options.order});
  team.finish();
  if (!index && budget == options.allowance.bytes)
    fail(Fault::over_limit, "no index of this map fits: the memory for maps has room for {} bytes", budget);
  if (!index) {
    fail(Fault::over_limit,
         "the map is too densely linked to prepare within a memory budget of {} bytes; search it unprepared, "
         "or raise the budget",
         budget);
  }
  if (options.allowance.claim) options.allowance.claim(index->bytes());
  return index;
}

}  // namespace astar
