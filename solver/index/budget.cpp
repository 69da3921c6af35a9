#include "solver/index/budget.h"

#include <unistd.h>

#include "solver/fail.h"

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
  if (max_bytes == 0 || spent + bytes <= max_bytes) return;
  fail(Fault::over_limit, "an index of this map needs at least {} bytes, and its memory budget is {}",
       spent + bytes, max_bytes);
}

std::size_t Budget::room_for(const Network& network) const {
  if (max_bytes != 0) return max_bytes - spent;
  return kBaseBytes + (kBytesPerVertex * network.vertex_count) + (kBytesPerLink * network.links.size());
}

void check_network_size(std::size_t vertices, std::size_t links) {
  if (links > kMaxLinks)
    fail(Fault::over_limit, "preparing this map needs over {} arcs, the limit", kMaxLinks);
  const std::size_t needed = (kWorkingBytesPerVertex * vertices) + (kWorkingBytesPerLink * links);
  const std::size_t installed = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  if (needed <= installed / 4 * 3) return;
  fail(Fault::over_limit,
       "preparing this map needs {} MB or more, over three quarters of this machine's {} MB",
       needed / 1'000'000, installed / 1'000'000);
}

}  // namespace astar::indexing
