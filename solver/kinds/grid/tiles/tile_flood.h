#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "solver/heuristic/estimator.h"
#include "solver/kinds/grid/tiles/sparse_set.h"
#include "solver/kinds/grid/tiles/tiling.h"
#include "solver/search/exact_heap.h"
#include "solver/search/progress.h"
#include "solver/search/workspace.h"

namespace astar::tiles {

// What a search adds to a label to make a key: half the difference of two consistent estimates (Ikeda and
// others, 1994). The two halves of a search from both ends then agree on what every step costs.
struct Potential {
  const Estimator* ahead = nullptr;  // null for Dijkstra's order
  const Estimator* behind = nullptr;
  double whole = 0;  // the estimate from end to end, which keeps keys from being negative
};

// A search in one direction whose queue holds tiles, not cells (Chacon and Vladimirsky's heap-cell method,
// 2012). A tile's key is the least among the labels that its neighbours have lowered since it was relaxed.
class TileFlood {
 public:
  // The cheapest way found through a tile, from a seed of one flood to a seed of another.
  struct Meeting {
    double cost = kInfinity;
    TileId tile = 0;
  };

  // It has room for `capacity` tiles. Every tile that it relaxes is compared with every link.
  TileFlood(WorkspacePool& workspaces, const Tiling& tiling, std::size_t capacity,
            std::span<const Arc> links = {});

  void begin(const Potential& potential = {});
  // Takes room for up to four tiles.
  void seed(NodeId cell) { seed(cell, zero_); }
  // Infinite once all is reached. Without a potential, every cost below it is final.
  double least_key();
  bool can_expand() const {
    return capacity_ == tiling_.count() || tiles_.size() + kBorders + (4 * links_.size()) <= capacity_;
  }
  // Relaxes the tile that `least_key` has just given a finite key for.
  Meeting expand(const TileFlood* opposite = nullptr);

  Counters counters() const { return counters_; }
  std::size_t waiting() const { return queue_.size(); }
  double cost_to(NodeId cell) const { return label(cell) - zero_; }
  // The same for a row of the grid. Tiles must agree on the cells that they share, as they do below
  // `least_key`.
  void copy_row(int y, std::span<double> costs) const;
  // The cell of a tile that both have reached where the sum of their labels is least.
  NodeId meeting_cell(TileId id, const TileFlood& opposite) const;
  // Appends the turns and the end of the way from the last of `turns` to a seed. Fails if some step on it was
  // too small a share of the whole to show in the labels.
  bool descend(std::vector<NodeId>& turns) const;

 private:
  struct Tile {
    std::uint32_t number;
    double key;  // infinite unless it is in the queue
    Labels labels;
  };

  struct Arrival {
    NodeId tail;
    double label;
  };

  void seed(NodeId cell, double label);
  void take_links(TileId id, const Square& labels, const TileFlood* opposite, Meeting& best);
  Tile& tile_at(TileId id);
  const Square* labels_of(TileId id) const;
  double label(NodeId cell) const;
  double least_key_of(const std::array<NodeId, kSide>& cells, const Line& labels) const;
  void enqueue(TileId id, Tile& tile, double key);

  const Tiling& tiling_;
  std::size_t capacity_;
  WorkspacePool::Lease workspace_;
  SparseSet<Tile> tiles_;
  ExactHeap queue_;
  Potential potential_;
  Relax relax_ = relax_with_sweeps();
  double zero_;  // the label of a seed
  Counters counters_;
  std::span<const Arc> links_;
  std::unordered_map<NodeId, Arrival> arrivals_;  // by head, of the best link so far
};

}  // namespace astar::tiles
