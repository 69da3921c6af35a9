#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "solver/checkpoint.h"
#include "solver/heuristic/opened_plugin.h"

namespace astar {

// The states of the plugins that have `still_holds`, which all revisions of one map share, and the latest
// edits. An edit calls no plugin: the first search on a revision asks it about all that has changed since it
// was last asked. Any thread may use it.
class KeptStates {
 public:
  // Opens any plugin for one revision, on a state that it has built before if that still holds.
  std::shared_ptr<OpenedPlugin> open(const std::shared_ptr<const Plugin>& plugin, const Map& map,
                                     std::uint64_t revision, Moves moves, const Checkpoint& checkpoint);
  // Comes before the edit is applied to `map`, to make `revision`.
  void record(const Map& map, std::uint64_t revision, std::shared_ptr<const CheckedEdit> edit);

  bool contains(const PluginState& state) const;
  std::size_t bytes() const;
  void shed();

 private:
  struct Kept {
    std::shared_ptr<const Plugin> plugin;
    Moves moves = Moves::four;
    InterruptibleMutex opening;  // so that a revision waits for the state that another is building
    std::shared_ptr<const PluginState> state;  // written under both locks
    std::uint64_t revision = 0;                // the latest that the state is known to be right for
  };

  // Null for a plugin without `still_holds`.
  std::shared_ptr<Kept> kept_for(const std::shared_ptr<const Plugin>& plugin, Moves moves);
  void keep(Kept& kept, std::shared_ptr<const PluginState> state, std::uint64_t revision);
  // Nothing if any may have changed.
  std::optional<std::vector<NodeId>> changed_between(const Map& map, std::uint64_t one,
                                                     std::uint64_t other) const;

  mutable std::mutex mutex_;
  std::vector<std::shared_ptr<Kept>> kept_;
  std::deque<std::shared_ptr<const CheckedEdit>> edits_;
  std::uint64_t last_revision_ = 0;  // that the last of them made
  std::size_t work_ = 0;
};

}  // namespace astar
