#pragma once

#include <astar_plugin.h>

#include <memory>

#include "solver/checkpoint.h"
#include "solver/heuristic/plugin.h"
#include "solver/heuristic/promise.h"
#include "solver/map/map.h"

namespace astar {

// A plugin's state for one map under one move rule. The map must outlive it unchanged. Any thread may use it.
class OpenedPlugin {
 public:
  // Throws if the plugin refuses the map, or what the checkpoint throws.
  OpenedPlugin(std::shared_ptr<const Plugin> plugin, const Map& map, Moves moves,
               const Checkpoint& checkpoint = {});
  OpenedPlugin(const OpenedPlugin&) = delete;
  OpenedPlugin& operator=(const OpenedPlugin&) = delete;
  ~OpenedPlugin();

  const Plugin& plugin() const { return *plugin_; }
  Promise promise() const { return promise_; }
  const astar_plugin_map& view() const { return view_; }
  void* state() const { return state_; }
  // As the plugin has counted them.
  std::size_t bytes() const { return bytes_; }

 private:
  static std::size_t list_arcs(const astar_plugin_map* view, NodeId node, astar_plugin_arc* arcs,
                               std::size_t capacity);

  std::shared_ptr<const Plugin> plugin_;
  const Map& map_;
  Moves moves_;
  astar_plugin_map view_;
  Promise promise_ = Promise::nothing;
  void* state_ = nullptr;
  mutable std::size_t bytes_ = 0;  // written through the view
};

}  // namespace astar
