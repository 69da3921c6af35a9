#include "solver/revision/derived.h"

#include <algorithm>
#include <utility>

#include "solver/revision/kept_states.h"

namespace astar {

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
  const auto open = [&] {
    return owner_.kept_states()->open(plugin, owner_.map(), owner_.number(), moves, checkpoint);
  };
  return {slot, &slot->by_moves[static_cast<int>(moves)].get(open, checkpoint)};
}

std::shared_ptr<Derived::FleetState> Derived::fleet_state() const {
  const std::scoped_lock lock(mutex_);
  return fleet_state_;
}

void Derived::keep(std::shared_ptr<FleetState> state) {
  const std::scoped_lock lock(mutex_);
  fleet_state_.swap(state);
}

std::size_t Derived::bytes() const {
  const std::scoped_lock lock(mutex_);
  std::size_t total = fleet_state_ ? fleet_state_->bytes() : 0;
  for (const auto& slot : plugins_) {
    for (const Lazy<OpenedPlugin>& lazy : slot->by_moves) {
      const OpenedPlugin* opened = lazy.if_built();
      if (opened != nullptr && !owner_.kept_states()->contains(*opened->state()))
        total += opened->state()->bytes;
    }
  }
  return total;
}

void Derived::shed() {
  keep(nullptr);
  std::vector<std::shared_ptr<PluginSlot>> plugins;  // closed after the lock is let go
  const std::scoped_lock lock(mutex_);
  plugins.swap(plugins_);
}

}  // namespace astar
