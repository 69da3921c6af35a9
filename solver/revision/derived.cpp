#include "solver/revision/derived.h"

#include <algorithm>
#include <utility>

namespace astar {
namespace {

// Each is as large as the map, and clients choose the shapes.
constexpr std::size_t kMaxBodies = 8;

}  // namespace

Derived::Derived(const Map& map) : map_(map) {
  if (const auto* grid = std::get_if<Grid>(&map)) ground_ = std::make_unique<Ground>(*grid, std::nullopt);
}

std::shared_ptr<Ground> Derived::ground(const Body& body) {
  std::shared_ptr<Lazy<Ground>> lazy;
  {
    const std::scoped_lock lock(mutex_);
    const auto slot = std::ranges::find(bodies_, body, &BodySlot::body);
    if (slot != bodies_.end()) {
      std::rotate(slot, slot + 1, bodies_.end());
    } else {
      if (bodies_.size() == kMaxBodies) bodies_.erase(bodies_.begin());
      bodies_.push_back({body, std::make_shared<Lazy<Ground>>()});
    }
    lazy = bodies_.back().ground;
  }
  return {lazy, &lazy->get({}, std::get<Grid>(map_), body)};
}

const PointTree& Derived::points() { return points_.get({}, std::get<Graph>(map_)); }

std::shared_ptr<const OpenedPlugin> Derived::plugin(const std::shared_ptr<const Plugin>& plugin, Moves moves,
                                                    const Checkpoint& checkpoint) {
  std::shared_ptr<PluginSlot> slot;
  std::shared_ptr<PluginSlot> displaced;  // closed after the lock is let go
  {
    const std::scoped_lock lock(mutex_);
    auto found = std::ranges::find_if(
        plugins_, [&](const auto& held) { return held->plugin->name() == plugin->name(); });
    if (found == plugins_.end() || (*found)->plugin != plugin) {
      auto fresh = std::make_shared<PluginSlot>();
      fresh->plugin = plugin;
      if (found == plugins_.end()) found = plugins_.emplace(found);
      displaced = std::exchange(*found, std::move(fresh));
    }
    slot = *found;
  }
  return {slot, &slot->by_moves[static_cast<int>(moves)].get(checkpoint, plugin, map_, moves, checkpoint)};
}

std::shared_ptr<SharedIndex> Derived::index(Moves moves) const {
  const std::scoped_lock lock(mutex_);
  return indexes_[static_cast<int>(moves)];
}

void Derived::set_index(Moves moves, std::shared_ptr<const Index> index) {
  auto shared = std::make_shared<SharedIndex>(std::move(index));
  const std::scoped_lock lock(mutex_);
  indexes_[static_cast<int>(moves)].swap(shared);
}

std::size_t Derived::bytes_for(const Map& map) {
  const auto* grid = std::get_if<Grid>(&map);
  return grid != nullptr ? JumpRows::bytes_for(*grid) + Components::bytes_for(*grid) : 0;
}

std::size_t Derived::bytes() const {
  std::size_t total = (ground_ ? ground_->bytes() : 0) + points_.bytes();
  const std::scoped_lock lock(mutex_);
  for (const BodySlot& slot : bodies_) total += slot.ground->bytes();
  for (const auto& slot : plugins_) {
    for (const Lazy<OpenedPlugin>& opened : slot->by_moves) total += opened.bytes();
  }
  for (const auto& shared : indexes_) total += shared ? shared->index().bytes() : 0;
  return total;
}

void Derived::shed() {
  std::vector<BodySlot> bodies;  // both are freed after the lock is let go
  std::vector<std::shared_ptr<PluginSlot>> plugins;
  const std::scoped_lock lock(mutex_);
  bodies.swap(bodies_);
  plugins.swap(plugins_);
}

void Derived::release_unused() {
  const std::scoped_lock lock(mutex_);
  for (const std::shared_ptr<SharedIndex>& shared : indexes_) {
    if (shared) shared->release_unused();
  }
}

void Derived::make_room_for(double cost) {
  for (const BodySlot& slot : bodies_) {
    if (Ground* ground = slot.ground->if_built()) ground->make_room_for(cost);
  }
}

void Derived::forget() {
  plugins_.clear();
  indexes_ = {};
}

void Derived::refresh(const Rectangle& changed) {
  ground_->refresh(changed);
  for (const BodySlot& slot : bodies_) {
    if (Ground* ground = slot.ground->if_built()) ground->refresh(changed);
  }
}

}  // namespace astar
