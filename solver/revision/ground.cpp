#include "solver/revision/ground.h"

namespace astar {
namespace {

constexpr double kMicrosToLabelCell = 0.002;

std::optional<Grid> placements_of(const Grid& map, const std::optional<Body>& body) {
  if (!body) return std::nullopt;
  Grid placements = map;
  body->mark_placements(map, {0, 0, map.width(), map.height()}, placements);
  return placements;
}

}  // namespace

Ground::Ground(const Grid& map, std::optional<Body> body)
    : map_(map), body_(std::move(body)), placements_(placements_of(map, body_)), jumps_(grid()) {
  components(map.moves());
}

std::shared_ptr<const Components> Ground::components(Moves moves) {
  const bool corners = Components::joins_corners(moves);
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<Components>& components = components_[corners ? 1 : 0];
  if (!components) {
    components = std::make_shared<Components>(grid(), corners);
    ++kinds_of_components_;
  }
  return components;
}

std::size_t Ground::bytes() const {
  return (placements_ ? placements_->bytes() : 0) + JumpRows::bytes_for(map_) +
         (kinds_of_components_ * Components::bytes_for(map_));
}

void Ground::note_futile_search(Moves moves, double micros) {
  const bool corners = Components::joins_corners(moves);
  std::shared_ptr<Components>& components = components_[corners ? 1 : 0];
  {
    const std::scoped_lock lock(mutex_);
    if (!components || components->is_exact()) return;
    futile_micros_ += micros;
    if (futile_micros_ < kMicrosToLabelCell * static_cast<double>(grid().slot_count())) return;
    futile_micros_ = 0;
  }
  auto fresh = std::make_shared<Components>(grid(), corners);
  const std::scoped_lock lock(mutex_);
  components.swap(fresh);
}

void Ground::refresh(const Rectangle& changed) {
  Rectangle area = changed;
  if (body_ && placements_) {
    area = map_.clip(changed.grown(body_->reach()));
    body_->mark_placements(map_, area, *placements_);
  }
  jumps_.refresh(grid(), area);
  for (const auto& components : components_) {
    if (components) components->refresh(grid(), area);
  }
}

}  // namespace astar
