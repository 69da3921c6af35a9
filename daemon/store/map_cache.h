#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "daemon/store/loaded_map.h"

namespace astar::daemon {

// The maps that are in memory, and the budget that they share. Any thread may call anything.
class MapCache {
 public:
  using Moment = std::chrono::steady_clock::time_point;

  explicit MapCache(std::size_t max_bytes) : memory_(max_bytes) {}

  // Null unless it is in memory. `use` counts as using it, and `peek` does not.
  std::shared_ptr<LoadedMap> use(std::string_view name);
  std::shared_ptr<LoadedMap> peek(std::string_view name) const;
  std::vector<std::string> names() const;
  std::size_t size() const;
  std::size_t count_not_stored() const;

  // These retire the map that had the name.
  void add(const std::shared_ptr<LoadedMap>& held);
  void drop(std::string_view name);

  // Drops the unnamed maps that nobody holds, or has used since `idle_since`. Returns the stored ones that
  // have been used since `recently`.
  std::vector<std::string> expire_unnamed(Moment idle_since, Moment recently);

  Quota& memory() { return memory_; }
  const Quota& memory() const { return memory_; }
  // Makes room at the cost of the maps that were used least recently: stored ones that nobody holds leave,
  // and then the rest shed what can be made again. Throws NoRoom if that is too little.
  void reserve(Quota::Share& share, std::size_t bytes);
  // Likewise, before an edit that makes a map take this much.
  void reserve(LoadedMap& held, std::size_t bytes);
  // Calls `build` with these options, bounded by the room that can be made for an index of the map. Throws
  // Fault::cancelled if the map leaves memory meanwhile.
  void build_index(const std::weak_ptr<LoadedMap>& map, PrepareOptions options,
                   const std::function<void(const PrepareOptions&)>& build);
  // These follow maps that have grown or shrunk, and make room likewise. The map that was used last loses
  // nothing, since its next search would only build it again.
  void recount(LoadedMap& held);
  void recount_all();
  // While maps could not be loaded again, none is dropped to make room.
  void set_reloadable(bool reloadable) { reloadable_ = reloadable; }
  bool reloadable() const { return reloadable_; }

 private:
  // Weak, since a map that is held can neither leave nor expire.
  std::vector<std::weak_ptr<LoadedMap>> least_used_first() const;
  bool make_room(const std::function<bool()>& has_room, const LoadedMap* spared = nullptr);
  void settle_overdraft();
  std::size_t room_for_index(const LoadedMap& held) const;
  bool drop_least_used();

  Quota memory_;
  std::atomic<bool> reloadable_ = true;
  mutable std::mutex mutex_;
  std::uint64_t uses_ = 0;
  std::map<std::string, std::shared_ptr<LoadedMap>, std::less<>> maps_;
};

}  // namespace astar::daemon
