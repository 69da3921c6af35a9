#pragma once

#include <astar_plugin.h>

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "solver/checkpoint.h"
#include "solver/heuristic/plugin.h"
#include "solver/heuristic/promise.h"
#include "solver/map/map.h"

namespace astar {

// What a plugin's open_map made.
struct PluginState {
  explicit PluginState(std::shared_ptr<const Plugin> plugin) : plugin(std::move(plugin)) {}
  PluginState(const PluginState&) = delete;
  PluginState& operator=(const PluginState&) = delete;
  ~PluginState();

  std::shared_ptr<const Plugin> plugin;
  bool is_open = false;
  void* data = nullptr;
  Promise promise = Promise::nothing;
  std::size_t bytes = 0;  // as the plugin has counted them
};

// A plugin with its state for one map under one move rule. The map must outlive it unchanged. Any thread may
// use it.
class OpenedPlugin {
 public:
  // Throws if the plugin refuses the map, or what the checkpoint throws.
  OpenedPlugin(std::shared_ptr<const Plugin> plugin, const Map& map, Moves moves,
               const Checkpoint& checkpoint = {});
  // With the state of another revision, which may be used only if `still_holds`.
  OpenedPlugin(std::shared_ptr<const PluginState> state, const Map& map, Moves moves);
  OpenedPlugin(const OpenedPlugin&) = delete;
  OpenedPlugin& operator=(const OpenedPlugin&) = delete;
  ~OpenedPlugin() = default;

  // Asks the plugin's function of that name. Without a list, every node may have changed.
  bool still_holds(const std::optional<std::vector<NodeId>>& changed, const Checkpoint& checkpoint) const;

  const Plugin& plugin() const { return *state_->plugin; }
  Promise promise() const { return state_->promise; }
  const astar_plugin_map& view() const { return view_; }
  const std::shared_ptr<const PluginState>& state() const { return state_; }

 private:
  static std::size_t list_arcs(const astar_plugin_map* view, NodeId node, astar_plugin_arc* arcs,
                               std::size_t capacity);

  const Map& map_;
  Moves moves_;
  astar_plugin_map view_{};
  mutable std::size_t counted_bytes_ = 0;     // written through the view
  std::shared_ptr<const PluginState> state_;  // last, since close_map may use the view
};

}  // namespace astar
