#include "solver/kinds/grid/jumps/jump_graph.h"

#include <algorithm>
#include <bit>

#include "solver/kinds/grid/jumps/jumper.h"

namespace astar {
namespace {

// In jumps. With the limit on corners, this keeps a graph small however large its grid.
constexpr std::size_t kMostRoom = std::size_t{1} << 22U;
constexpr std::size_t kRoomPerCorner = 128;
constexpr std::size_t kRoomToFill = std::size_t{1} << 20U;

// A new graph reads the whole grid, so edits must be able to change a share of it before one is needed.
constexpr std::size_t kCellsPerSpareCorner = 1024;
static_assert((5 * JumpGraph::kMostCorners) + (kMaxGridCells / kCellsPerSpareCorner) + 128 <
              1U << kCornerBits);

constexpr int kWatchedTile = 64;

int tiles_along(int cells) { return (cells / kWatchedTile) + 1; }

}  // namespace

JumpGraph::JumpGraph(const Grid& grid, const JumpRows& rows, Moves moves)
    : grid_(grid),
      rows_(rows),
      moves_(moves),
      headings_(cuts_corners(moves) ? kDirections : 4),
      block_of_((grid.slot_count() / kBlock) + 1),
      blocks_(1),
      cells_(1),
      tiles_(static_cast<std::size_t>(tiles_along(grid.width())) * tiles_along(grid.height())) {
  with_rule(moves, [&]<Moves rule> {
    for (unsigned open = 0; open < 256; ++open) corner_headings_[open] = Jumper<rule>::corner_headings(open);
  });
  number_corners({0, 0, grid.width(), grid.height()});
  corner_limit_ = cells_.size() + (cells_.size() / 4) + (grid.node_count() / kCellsPerSpareCorner) + 64;
  room_ = std::min(kRoomPerCorner * corner_limit_, kMostRoom);
  shelves_ = ZeroedPages(shelf_of(corner_limit_, kDirections, Fan::pruned) * sizeof(Shelf));
  jumps_ = ZeroedPages(room_ * sizeof(Jump));
}

void JumpGraph::number_corners(const Rectangle& area) {
  const bool is_fresh = corner_limit_ == 0;
  for (int y = area.y; y < area.y + area.height; ++y) {
    const std::size_t row = grid_.slot(cell_at(0, y));
    const DirectionSet* open = grid_.neighbour_table() + row;
    for (int x = area.x; x < area.x + area.width; ++x) {
      // Open ground and solid wall are passed eight cells at a time.
      if (is_fresh && x % 8 == 0 && BitRows::word_at(open + x) + 1 <= 1) {
        x += 7;
        continue;
      }
      const bool is_corner = corner_headings_[open[x]] != 0 && grid_.is_open(x, y);
      const Corner before = corner_at(row + x);
      if (is_corner == (before != 0)) continue;
      if (!is_corner) {
        spare_corners_.push_back(before);
        set_corner(row + x, 0);
        continue;
      }
      if (spare_corners_.empty()) {
        spare_corners_.push_back(cells_.size());
        cells_.emplace_back();
      }
      set_corner(row + x, spare_corners_.back());
      cells_[spare_corners_.back()] = cell_at(x, y);
      spare_corners_.pop_back();
    }
  }
}

void JumpGraph::set_corner(std::size_t slot, Corner corner) {
  std::uint32_t& block = block_of_[slot / kBlock];
  if (block == 0) {
    blocks_.emplace_back();
    block = blocks_.size() - 1;
  }
  blocks_[block][slot % kBlock] = corner;
}

void JumpGraph::fill() const {
  Fan::Draft draft;
  for (const Fan::Kind kind : {Fan::plain, Fan::pruned}) {
    for (Corner corner = 1; corner < cells_.size() && stored_jumps_ + watchers_ < kRoomToFill; ++corner) {
      const unsigned headings = corner_headings_[grid_.open_neighbours(cells_[corner])];
      for (unsigned rest = headings; rest != 0; rest &= rest - 1)
        fan(corner, std::countr_zero(rest), kind, draft);
    }
  }
}

void JumpGraph::for_each_tile(const Box& box, auto visit) const {
  const std::size_t across = tiles_along(grid_.width());
  for (int y = box.top / kWatchedTile; y <= box.bottom / kWatchedTile; ++y) {
    for (int x = box.left / kWatchedTile; x <= box.right / kWatchedTile; ++x) visit(tiles_[(y * across) + x]);
  }
}

void JumpGraph::store(std::uint32_t shelf, Fan::Draft& draft, std::uint32_t twin) const {
  Shelf& place = shelves()[shelf];
  if (place.first.load(std::memory_order_relaxed) != kNothing) return;
  const std::scoped_lock lock(mutex_);
  if (place.first.load(std::memory_order_relaxed) != kNothing) return;
  for_each_tile(draft.sources, [&](std::vector<Watcher>& watchers) {
    watchers.push_back({draft.sources, shelf});
    ++watchers_;
  });
  std::uint32_t first = std::max(twin, kOutlineOnly);
  if (twin == kNothing && stored_jumps_ + draft.outline.count < room_) {
    first = stored_jumps_;
    std::ranges::copy(draft.jumps(), jumps() + first);
    stored_jumps_ += draft.outline.count;
  }
  place.outline = draft.outline;
  place.first.store(first, std::memory_order_release);
}

bool JumpGraph::refresh(const Rectangle& changed) {
  const std::scoped_lock lock(mutex_);
  // A cell has a say in whether its neighbours are corners.
  const Rectangle area = grid_.clip(changed.grown(1));
  const Box box = Box::around(area);
  for_each_tile(box, [&](std::vector<Watcher>& watchers) {
    std::erase_if(watchers, [&](const Watcher& watcher) {
      if (!watcher.sources.meets(box)) return false;
      Shelf& shelf = shelves()[watcher.shelf];
      dropped_ += 1 + (shelf.first.load(std::memory_order_relaxed) != kNothing ? shelf.outline.count : 0);
      --watchers_;
      shelf.first.store(kNothing, std::memory_order_relaxed);
      return true;
    });
  });
  number_corners(area);
  return cells_.size() <= corner_limit_ && blocks_.size() <= 2 * corner_limit_ && dropped_ <= room_ / 2;
}

std::size_t JumpGraph::bytes() const {
  const std::scoped_lock lock(mutex_);
  return (block_of_.size() * sizeof block_of_[0]) + (blocks_.size() * sizeof blocks_[0]) +
         (cells_.size() * (sizeof(NodeId) + (2 * headings_ * sizeof(Shelf)))) +
         (tiles_.size() * sizeof(std::vector<Watcher>)) + (watchers_ * sizeof(Watcher)) +
         (stored_jumps_ * sizeof(Jump));
}

}  // namespace astar
