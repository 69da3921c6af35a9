#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <optional>

#include "solver/map/body.h"
#include "solver/map/components.h"
#include "solver/map/grid.h"
#include "solver/map/jump_rows.h"

namespace astar {

// A grid as an agent of one shape finds it, with the tables that searches need. Any thread may read it.
class Ground {
 public:
  // With no body, the agent fills one cell. The map must outlive this.
  Ground(const Grid& map, std::optional<Body> body);

  const std::optional<Body>& body() const { return body_; }
  // Open where the agent can stand.
  const Grid& grid() const { return placements_ ? *placements_ : map_; }
  const JumpRows& jumps() const { return jumps_; }
  std::shared_ptr<const Components> components(Moves moves);
  // Without the map's own.
  std::size_t bytes() const;

  // Reports the time lost in flooding towards a goal that the components called joined. Once such losses
  // match the cost of finding the components afresh, that is done.
  void note_futile_search(Moves moves, double micros);

  // Follows an edit of the map. Nobody else may be using this.
  void refresh(const Rectangle& changed);
  void make_room_for(double cost) {
    if (placements_) placements_->make_room_for(cost);
  }

 private:
  const Grid& map_;
  std::optional<Body> body_;
  std::optional<Grid> placements_;
  JumpRows jumps_;
  std::mutex mutex_;
  std::array<std::shared_ptr<Components>, 2> components_;  // by Components::joins_corners
  std::atomic<int> kinds_of_components_ = 0;               // for those who must not wait while one is built
  double futile_micros_ = 0;
};

}  // namespace astar
