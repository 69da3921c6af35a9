#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "solver/checkpoint.h"
#include "solver/heuristic/opened_plugin.h"
#include "solver/map/point_tree.h"
#include "solver/revision/ground.h"
#include "solver/revision/shared_index.h"

namespace astar {

// What has been worked out from one revision, each part when first needed. Any thread may use it, and one
// thread's building holds up only those that need the same part.
class Derived {
 public:
  // The map must outlive this.
  explicit Derived(const Map& map);

  // Grids only.
  Ground& ground() { return *ground_; }
  std::shared_ptr<Ground> ground(const Body& body);
  // Graphs with coordinates only.
  const PointTree& points();
  // A reloaded plugin displaces the state of the one that had its name. The checkpoint can give up both
  // opening the plugin and waiting for another thread to do so.
  std::shared_ptr<const OpenedPlugin> plugin(const std::shared_ptr<const Plugin>& plugin, Moves moves,
                                             const Checkpoint& checkpoint = {});

  // Null unless this revision has been prepared for these moves. A graph's are always `four`.
  std::shared_ptr<SharedIndex> index(Moves moves) const;
  void set_index(Moves moves, std::shared_ptr<const Index> index);

  // What this takes at first, and now. Parts that are being built are not waited for.
  static std::size_t bytes_for(const Map& map);
  std::size_t bytes() const;
  // Lets go of the agent shapes and the plugins' state. Searches that use them keep them. Not during an edit.
  void shed();
  // Frees the working memory of indexes that no search has used since the last call.
  void release_unused();

  // For an edit, while nobody else holds the revision: drop what cannot follow it, then report each change.
  void make_room_for(double cost);
  void forget();
  void refresh(const Rectangle& changed);

 private:
  template <class Value>
  class Lazy {
   public:
    // One thread builds the value while the others wait. If that fails, the next one tries.
    template <class... Arguments>
    Value& get(const Checkpoint& checkpoint, const Arguments&... arguments) {
      if (Value* value = if_built()) return *value;
      mutex_.lock(checkpoint);
      const std::scoped_lock lock(std::adopt_lock, mutex_);
      if (!value_) {
        value_ = std::make_unique<Value>(arguments...);
        built_ = value_.get();
      }
      return *value_;
    }
    Value* if_built() const { return built_; }
    std::size_t bytes() const { return if_built() != nullptr ? if_built()->bytes() : 0; }

   private:
    InterruptibleMutex mutex_;
    std::unique_ptr<Value> value_;
    std::atomic<Value*> built_ = nullptr;
  };

  struct BodySlot {
    Body body;
    std::shared_ptr<Lazy<Ground>> ground;
  };
  struct PluginSlot {
    std::shared_ptr<const Plugin> plugin;
    std::array<Lazy<OpenedPlugin>, 4> by_moves;
  };

  const Map& map_;
  std::unique_ptr<Ground> ground_;
  Lazy<PointTree> points_;
  mutable std::mutex mutex_;
  std::vector<BodySlot> bodies_;  // the latest used is last
  std::vector<std::shared_ptr<PluginSlot>> plugins_;
  std::array<std::shared_ptr<SharedIndex>, 4> indexes_;
};

}  // namespace astar
