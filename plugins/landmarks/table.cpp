#include "plugins/landmarks/table.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

#include <new>
#include <optional>

namespace astar::landmarks {
namespace {

// Larger maps get fewer landmarks, to keep opening them quick.
constexpr std::size_t kArcsTimesLines = 4'000'000;

// Estimates read the table at random, so on small pages most would miss the TLB.
std::unique_ptr<Cost, AlignedDelete> allocate_on_huge_pages(std::size_t count) {
  constexpr std::size_t kPage = std::size_t{2} << 20U;
  const std::size_t bytes = count * sizeof(Cost);
  const std::align_val_t alignment{bytes < kPage ? 64 : kPage};
  void* memory = operator new(bytes, alignment);
#ifdef __linux__
  if (bytes >= kPage) madvise(memory, bytes, MADV_HUGEPAGE);
#endif
  return {static_cast<Cost*>(memory), AlignedDelete{alignment}};
}

// In each component, the node that is farthest from the landmarks so far. One that has no path to or from
// them is likely a stub, and comes last.
std::vector<Index> farthest(const std::vector<Cost>& separation, const std::vector<Index>& components) {
  const auto score = [&](Index node) { return separation[node] == kFar ? 1 : separation[node]; };
  std::vector<Index> best = components;
  for (Index node = 0; node < best.size(); ++node) {
    Index& leader = best[components[node]];
    if (score(node) > score(leader)) leader = node;
  }
  std::vector<Index> leaders;
  for (Index node = 0; node < best.size(); ++node) {
    if (components[node] == node) leaders.push_back(best[node]);
  }
  return leaders;
}

}  // namespace

Table::Table(const astar_plugin_map& map) {
  const ArcLists arcs(map);
  const Index nodes = arcs.node_count();
  unit_ = arcs.unit();
  symmetric_ = arcs.is_symmetric();
  components_ = arcs.components();
  lanes_ = std::clamp(kArcsTimesLines / (arcs.arc_count() + nodes + 1) * kLine, kLine, kMaxLanes);
  costs_ = allocate_on_huge_pages(lanes_ * nodes);

  const std::optional<ArcLists> reversed = symmetric_ ? std::nullopt : std::optional(arcs.reversed());
  std::vector<Cost> separation(nodes, kFar);
  std::vector<Index> chosen = farthest(arcs.costs_from(farthest(separation, components_)), components_);
  for (std::size_t lane = 0; lane < lanes_; ++lane) {
    const bool inwards = reversed && lane % 2 == 1;
    if (lane > 0 && !inwards) chosen = farthest(separation, components_);
    const std::vector<Cost> found = (inwards ? *reversed : arcs).costs_from(chosen);
    for (Index node = 0; node < nodes; ++node) {
      check_cancelled(map, node);
      costs_.get()[(node * lanes_) + lane] = found[node];
      separation[node] = std::min(separation[node], found[node]);
    }
  }

  if (astar_plugin_is_flat_grid(&map) != 0 || map.kind == ASTAR_PLUGIN_VOXELS) return;
  successors_.resize(nodes);
  for (Index node = 0; node < nodes; ++node) {
    const auto own = arcs.arcs_from(node);
    for (std::size_t i = 0; Index& next : successors_[node]) next = i < own.size() ? own[i++].head : node;
  }
}

bool Table::allows(Index tail, Index head, double cost) const {
  Cost needed = 0;
  for (std::size_t lane = 0; lane < lanes_; ++lane) {
    const Cost rise = costs(head)[lane] - costs(tail)[lane];
    const bool inwards = symmetric_ ? rise < 0 : lane % 2 == 1;
    needed = std::max(needed, inwards ? -rise : rise);
  }
  return component(tail) == component(head) && in_units(cost, unit_) >= needed;
}

}  // namespace astar::landmarks
