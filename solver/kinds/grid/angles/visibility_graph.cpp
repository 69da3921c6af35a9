#include "solver/kinds/grid/angles/visibility_graph.h"

#include <algorithm>

namespace astar::angles {
namespace {

// Among scattered walls the graph can grow with the square of the map.
constexpr std::size_t kMostBytes = std::size_t{32} << 20U;
constexpr std::size_t kMostBytesPerCell = 4;
// About a fifth of a second.
constexpr std::uint64_t kEffortOfLoading = 24'000'000;

std::size_t bytes_of(const Fan& fan) { return fan.heads.size() * sizeof(NodeId); }

}  // namespace

void Fan::find(const Ground& ground, NodeId corner, Quadrant quadrant, Scanner& scanner) {
  heads.clear();
  reach = scanner.look_into(ground, corner, quadrant, heads).grown(kMargin);
  const Spot origin = Spot::at(corner);
  std::erase_if(heads, [&](NodeId head) { return ground.leads_into_notch(head, Spot::at(head) - origin); });
  const auto run = [&](NodeId head) { return std::abs(x_of(head) - x_of(corner)); };
  const auto rise = [&](NodeId head) { return std::abs(y_of(head) - y_of(corner)); };
  std::ranges::sort(heads, [&](NodeId a, NodeId b) { return rise(a) * run(b) < rise(b) * run(a); });
}

VisibilityGraph::VisibilityGraph(const Grid& grid, bool is_for_body)
    : ground_(grid.rows(), grid.width(), grid.height(), is_for_body),
      tiles_across_((grid.width() + kSide - 1) / kSide),
      tiles_down_((grid.height() + kSide - 1) / kSide),
      districts_across_((tiles_across_ + kSide - 1) / kSide),
      most_bytes_(kMostBytes + (kMostBytesPerCell * grid.node_count())),
      tiles_(static_cast<std::size_t>(tiles_across_) * tiles_down_),
      owned_tiles_(tiles_.size()),
      tile_reaches_(tiles_.size()),
      district_reaches_(static_cast<std::size_t>(districts_across_) * ((tiles_down_ + kSide - 1) / kSide)) {
  bytes_ = ground_.bytes() + (tiles_.size() * (sizeof(Box) + (2 * sizeof(Tile*))));
}

VisibilityGraph::Tile& VisibilityGraph::tile_for(NodeId corner) {
  std::unique_ptr<Tile>& owned = owned_tiles_[tile_of(corner)];
  if (owned) return *owned;
  auto tile = std::make_unique<Tile>();
  const int left = x_of(corner) / kSide * kSide;
  const int top = y_of(corner) / kSide * kSide;
  std::uint16_t count = 0;
  for (int y = top; y < std::min(top + kSide, ground_.height()); ++y) {
    for (int x = left; x < std::min(left + kSide, ground_.width()); ++x) {
      tile->first_slots[((y - top) * kSide) + (x - left)] = count;
      if (ground_.is_corner(x, y)) count += ground_.is_for_body() ? kQuadrants : 2;
    }
  }
  tile->slots = std::vector<Slot>(count);
  bytes_ += sizeof(Tile) + (count * sizeof(Slot));
  owned = std::move(tile);
  tiles_[tile_of(corner)] = owned.get();
  return *owned;
}

const Fan& VisibilityGraph::find_fan(NodeId corner, Quadrant quadrant, Scanner& scanner, Fan& spare) {
  spare.find(ground_, corner, quadrant, scanner);
  if (bytes_ + bytes_of(spare) > most_bytes_) return spare;
  const std::scoped_lock lock(mutex_);
  Tile& tile = tile_for(corner);
  Slot& slot = tile.slots[slot_of(tile, corner, quadrant)];
  if (slot.is_found) return slot.fan;
  slot.fan = spare;
  bytes_ += bytes_of(spare);
  tile_reaches_[tile_of(corner)].include(spare.reach);
  district_reaches_[(y_of(corner) / kSide / kSide * districts_across_) + (x_of(corner) / kSide / kSide)]
      .include(spare.reach);
  slot.is_found = true;
  return slot.fan;
}

void VisibilityGraph::find_fans() {
  Scanner scanner;
  Fan spare;
  for (int y = 0; y < ground_.height(); ++y) {
    for (Quadrant quadrant = 0; quadrant < kQuadrants; ++quadrant) {
      const std::uint8_t* corners = ground_.corners(quadrant).row(y);
      for (int x = 0; (x = BitRows::next_set(corners, x, ground_.width())) < ground_.width(); ++x) {
        if (&fan(cell_at(x, y), quadrant, scanner, spare) == &spare || scanner.effort() > kEffortOfLoading)
          return;
      }
    }
  }
}

void VisibilityGraph::refresh(const Grid& grid, const Rectangle& changed) {
  ground_.refresh(changed, [&](int x, int y) { return grid.is_open(x, y); });
  const Box box{changed.x, changed.y, changed.x + changed.width - 1, changed.y + changed.height - 1};
  for (int district = 0; district < std::ssize(district_reaches_); ++district) {
    if (!district_reaches_[district].meets(box)) continue;
    const int left = district % districts_across_ * kSide;
    const int top = district / districts_across_ * kSide;
    for (int y = top; y < std::min(top + kSide, tiles_down_); ++y) {
      for (int x = left; x < std::min(left + kSide, tiles_across_); ++x) {
        if (tile_reaches_[(y * tiles_across_) + x].meets(box)) forget_fans((y * tiles_across_) + x, box);
      }
    }
  }
  // These tiles may have gained or lost corners.
  const Rectangle area = grid.clip(changed.grown(1));
  for (int y = area.y / kSide; y * kSide < area.y + area.height; ++y) {
    for (int x = area.x / kSide; x * kSide < area.x + area.width; ++x) {
      const int tile = (y * tiles_across_) + x;
      if (!owned_tiles_[tile]) continue;
      forget_fans(tile, {0, 0, grid.width(), grid.height()});
      bytes_ -= sizeof(Tile) + (owned_tiles_[tile]->slots.size() * sizeof(Slot));
      tiles_[tile] = nullptr;
      owned_tiles_[tile].reset();
    }
  }
}

void VisibilityGraph::forget_fans(int tile, const Box& changed) {
  Box reach;
  for (Slot& slot : owned_tiles_[tile]->slots) {
    if (slot.fan.reach.meets(changed)) {
      bytes_ -= bytes_of(slot.fan);
      slot.is_found = false;
      slot.fan = {};
    }
    reach.include(slot.fan.reach);
  }
  tile_reaches_[tile] = reach;
}

}  // namespace astar::angles
