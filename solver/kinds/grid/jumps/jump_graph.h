#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <vector>

#include "solver/kinds/grid/grid.h"
#include "solver/kinds/grid/jumps/fan.h"
#include "solver/kinds/grid/jumps/jump_rows.h"
#include "solver/portable/compiler.h"
#include "solver/system.h"

namespace astar {

// A jump point graph (Harabor, Uras, Stuckey and Koenig, 2019). It numbers the corners of a grid, and keeps
// the fans of each.
//
// An edit drops the fans that follow from its cells, and the next search to need one works it out again. So a
// search finds the same fan whether or not it was stored, and no path depends on earlier queries.
//
// Any thread may use it, except during `refresh`.
class JumpGraph {
 public:
  // The rows' count of corners must be no higher.
  static constexpr std::int64_t kMostCorners = 1 << (kCornerBits - 3);

  JumpGraph(const Grid& grid, const JumpRows& rows, Moves moves);

  // Stores fans before searches need them, for some tens of milliseconds at most. No search may be running.
  void fill() const;
  // Follows a change of the grid, once the rows have. Returns false if it has no room left, and must be
  // replaced.
  bool refresh(const Rectangle& changed);
  std::size_t bytes() const;

  // No number is as high.
  std::size_t corner_limit() const { return corner_limit_; }
  Corner corner_at(std::size_t slot) const { return blocks_[block_of_[slot / kBlock]][slot % kBlock]; }

  // Where corners cannot be cut, a diagonal ends at one only by being cut off.
  bool has_fans(Corner corner, int heading) const { return corner != 0 && heading < headings_; }
  // If it was not stored, it lasts as long as the draft is left alone.
  Fan fan(Corner corner, int heading, Fan::Kind kind, Fan::Draft& draft) const {
    const Shelf& shelf = shelves()[shelf_of(corner, heading, kind)];
    if (const std::uint32_t first = shelf.first.load(std::memory_order_acquire); first > kOutlineOnly)
        [[likely]]
      return {&shelf.outline, jumps() + first};
    return make_fan(corner, heading, kind, draft);
  }
  void prefetch_fans(Corner corner, int heading) const {
    ASTAR_PREFETCH(shelves() + shelf_of(corner, heading % 8, Fan::pruned));
  }

 private:
  static constexpr std::size_t kBlock = 16;

  static constexpr std::uint32_t kNothing = 0;
  static constexpr std::uint32_t kOutlineOnly = 1;  // which is all that pruning asks of most fans

  struct Shelf {
    Fan::Outline outline;
    std::atomic<std::uint32_t> first;  // among the stored jumps, or one of the two above
  };

  // A fan that was stored with sources in a tile. It may have been dropped since.
  struct Watcher {
    Box sources;
    std::uint32_t shelf;
  };

  Shelf* shelves() const { return static_cast<Shelf*>(shelves_.data()); }
  Jump* jumps() const { return static_cast<Jump*>(jumps_.data()); }
  void number_corners(const Rectangle& area);
  void set_corner(std::size_t slot, Corner corner);
  std::uint32_t shelf_of(Corner corner, int heading, Fan::Kind kind) const {
    return (2 * ((corner * headings_) + heading)) + kind;
  }
  Fan make_fan(Corner corner, int heading, Fan::Kind kind, Fan::Draft& draft) const;
  template <Moves moves>
  void draft_plain(NodeId cell, int heading, Fan::Draft& draft) const;
  // Returns whether its jumps differ from the plain fan's.
  bool draft_pruned(Corner corner, int heading, Fan::Draft& draft) const;
  // `twin` is where the same jumps are stored already, if they are.
  void store(std::uint32_t shelf, Fan::Draft& draft, std::uint32_t twin) const;
  void for_each_tile(const Box& box, auto visit) const;

  const Grid& grid_;
  const JumpRows& rows_;
  const Moves moves_;
  const int headings_;
  std::array<DirectionSet, 256> corner_headings_{};

  // Most blocks of slots have no corner, and share block 0.
  std::vector<std::uint32_t> block_of_;
  std::vector<std::array<Corner, kBlock>> blocks_;
  std::vector<NodeId> cells_;  // by corner
  std::vector<Corner> spare_corners_;
  std::size_t corner_limit_ = 0;

  // Searches read these without the lock, so they never move.
  ZeroedPages shelves_;
  ZeroedPages jumps_;
  std::size_t room_ = 0;  // for jumps

  mutable std::mutex mutex_;
  mutable std::vector<std::vector<Watcher>> tiles_;
  mutable std::size_t stored_jumps_ = kOutlineOnly + 1;
  mutable std::size_t watchers_ = 0;
  std::size_t dropped_ = 0;  // jumps and watchers that are of no more use, roughly
};

}  // namespace astar
