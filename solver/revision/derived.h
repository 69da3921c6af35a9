#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <vector>

#include "solver/checkpoint.h"
#include "solver/heuristic/opened_plugin.h"
#include "solver/lazy.h"
#include "solver/revision/revision.h"

namespace astar {

// The plugins' and the fleet planner's state for one revision, which an edit makes useless. Any thread may
// use it, and one thread's building holds up only those that need the same part.
class Derived {
 public:
  explicit Derived(const Revision& owner) : owner_(owner) {}

  // A reloaded plugin displaces the state of the one that had its name. The checkpoint can give up both
  // opening the plugin and waiting for another thread to do so.
  std::shared_ptr<const OpenedPlugin> plugin(const std::shared_ptr<const Plugin>& plugin, Moves moves,
                                             const Checkpoint& checkpoint = {});

  // What the fleet planner, which is a later layer, keeps for its next call.
  struct FleetState {
    virtual ~FleetState() = default;
    virtual std::size_t bytes() const = 0;
  };
  std::shared_ptr<FleetState> fleet_state() const;
  void keep(std::shared_ptr<FleetState> state);

  // Without the plugins' states that revisions share. Parts that are being built are not waited for.
  std::size_t bytes() const;
  // Lets go of the state. Searches that use it keep it.
  void shed();

  // For an edit, while nobody else holds the revision.
  void forget() {
    plugins_.clear();
    fleet_state_.reset();
  }

 private:
  struct PluginSlot {
    std::shared_ptr<const Plugin> plugin;
    std::array<Lazy<OpenedPlugin>, kMoveRules> by_moves;
  };

  const Revision& owner_;
  mutable std::mutex mutex_;
  std::vector<std::shared_ptr<PluginSlot>> plugins_;
  std::shared_ptr<FleetState> fleet_state_;
};

}  // namespace astar
