#include "solver/index/budget.h"

#include <algorithm>

#include "solver/fail.h"
#include "solver/system.h"

namespace astar::indexing {
namespace {

constexpr std::size_t kBaseBytes = 220'000'000;
constexpr std::size_t kBytesPerVertex = 256;
constexpr std::size_t kBytesPerLink = 48;
// At the peak of a build, the index included.
constexpr std::size_t kWorkingBytesPerVertex = 384;
constexpr std::size_t kWorkingBytesPerLink = 160;
constexpr std::size_t kMaxLinks = 500'000'000;

}  // namespace

void Budget::require(std::size_t bytes) const {
  const std::size_t needed = spent + bytes;
  if (max_bytes != 0 && needed > max_bytes) {
    fail(Fault::over_limit, "an index of this map needs at least {} bytes, and its memory budget is {}",
         needed, max_bytes);
  }
  if (needed > allowed) {
    fail(Fault::over_limit,
         "an index of this map needs at least {} bytes, and the memory for maps has room for {}", needed,
         allowed);
  }
}

std::size_t Budget::room_for(const Network& network) const {
  const std::size_t usual =
      kBaseBytes + (kBytesPerVertex * network.vertex_count) + (kBytesPerLink * network.links.size());
  return std::min(max_bytes != 0 ? max_bytes - spent : usual, allowed - spent);
}

void check_network_size(std::size_t vertices, std::size_t links) {
  if (links > kMaxLinks)
    fail(Fault::over_limit, "preparing this map needs over {} arcs, the limit", kMaxLinks);
  const std::size_t needed = (kWorkingBytesPerVertex * vertices) + (kWorkingBytesPerLink * links);
  static const std::size_t installed = usable_memory();
  if (needed <= installed / 4 * 3) return;
  fail(Fault::over_limit,
       "preparing this map needs {} MB or more, over three quarters of the {} MB that this process may use",
       needed / 1'000'000, installed / 1'000'000);
}

}  // namespace astar::indexing
