#include "solver/index/changes.h"

#include <algorithm>
#include <tuple>

#include "solver/index/network.h"

namespace astar {
namespace {

std::size_t cells_about(const Rectangle& area) { return (area.width + std::size_t{2}) * (area.height + 2); }

}  // namespace

void Changes::add(const CheckedEdit& edit, const Map& map) {
  any = true;
  const std::size_t most = (map.node_count() / 8) + 4096;
  if (!everything && !edit.all_weights && edit.weights.size() <= most) {
    for (const auto& [arc, weight] : edit.weights) arcs.push_back(arc);
    for (const CellChange& change : edit.cells) cells += cells_about(areas.emplace_back(change.area));
    if (cells + arcs.size() <= most) return;
    drop_repeats();
    if (cells + arcs.size() <= most / 2) return;
  }
  *this = {};
  any = everything = true;
}

// The same doors open and shut again and again.
void Changes::drop_repeats() {
  const auto key = [](const Rectangle& area) { return std::tuple(area.y, area.x, area.height, area.width); };
  std::ranges::sort(areas, {}, key);
  const auto is_same = [&](const Rectangle& one, const Rectangle& other) { return key(one) == key(other); };
  areas.erase(std::unique(areas.begin(), areas.end(), is_same), areas.end());
  indexing::drop_repeats(arcs);
  cells = 0;
  for (const Rectangle& area : areas) cells += cells_about(area);
}

}  // namespace astar
