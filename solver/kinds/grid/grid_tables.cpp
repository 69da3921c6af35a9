#include "solver/kinds/grid/grid_tables.h"

#include <algorithm>

namespace astar {
namespace {

// Each takes as much memory as the map, and clients choose the shapes.
constexpr std::size_t kMaxBodies = 8;
constexpr std::uint64_t kCellsLabelledPerExpansion = 5;

}  // namespace

std::shared_ptr<const Components> GridTables::components(Moves moves) {
  const bool corners = Components::joins_corners(moves);
  const std::scoped_lock lock(components_mutex_);
  std::shared_ptr<Components>& components = components_[corners ? 1 : 0];
  if (!components) {
    components = std::make_shared<Components>(grid_, corners);
    has_both_components_ = components_[0] && components_[1];
  }
  return components;
}

void GridTables::note_futile_search(Moves moves, std::uint64_t expansions) {
  const bool corners = Components::joins_corners(moves);
  std::shared_ptr<Components>& components = components_[corners ? 1 : 0];
  {
    const std::scoped_lock lock(components_mutex_);
    if (!components || components->is_exact()) return;
    futile_expansions_ += expansions;
    if (futile_expansions_ * kCellsLabelledPerExpansion < grid_.node_count()) return;
    futile_expansions_ = 0;
  }
  auto fresh = std::make_shared<Components>(grid_, corners);
  const std::scoped_lock lock(components_mutex_);
  components.swap(fresh);
}

std::shared_ptr<const Grid> GridTables::configuration_space(const Body& body) {
  std::shared_ptr<Lazy<Grid>> space;
  {
    const std::scoped_lock lock(bodies_mutex_);
    const auto slot = std::ranges::find(bodies_, body, &BodySlot::body);
    if (slot != bodies_.end()) {
      std::rotate(slot, slot + 1, bodies_.end());
    } else {
      if (bodies_.size() == kMaxBodies) bodies_.erase(bodies_.begin());
      bodies_.push_back({body, std::make_shared<Lazy<Grid>>()});
    }
    space = bodies_.back().space;
  }
  const auto make = [&] {
    auto placements = std::make_shared<Grid>(grid_);
    body.mark_placements(grid_, {0, 0, grid_.width(), grid_.height()}, *placements);
    placements->build_tables();
    return placements;
  };
  return {space, &space->get(make)};
}

std::size_t GridTables::cache_bytes() const {
  std::size_t total = has_both_components_ ? Components::bytes_for(grid_) : 0;
  const std::scoped_lock lock(bodies_mutex_);
  for (const BodySlot& slot : bodies_) {
    if (const Grid* space = slot.space->if_built()) total += space->bytes() + space->cache_bytes();
  }
  return total;
}

void GridTables::shed() {
  std::vector<BodySlot> bodies;  // freed after the lock is let go
  const std::scoped_lock lock(bodies_mutex_);
  bodies.swap(bodies_);
}

void GridTables::make_room_for(const CheckedEdit& edit) {
  for (const BodySlot& slot : bodies_) {
    if (Grid* space = slot.space->if_built()) space->make_room_for(edit);
  }
}

void GridTables::refresh(const Rectangle& changed) {
  jumps_.refresh(grid_, changed);
  for (const auto& components : components_) {
    if (components) components->refresh(grid_, changed);
  }
  for (const auto& [body, space] : bodies_) {
    if (space->if_built() != nullptr)
      body.mark_placements(grid_, grid_.clip(changed.grown(body.reach())), *space->if_built());
  }
}

}  // namespace astar
