#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "solver/index/preparation.h"
#include "solver/index/saved_index.h"
#include "solver/map/edit.h"
#include "solver/revision/revision.h"

namespace astar {

struct IndexStatus {
  Moves moves = Moves::four;  // grids only
  bool ready = false;         // false while it is first built, or built again after a great change
  std::size_t bytes = 0;
};

// A map that can be edited and prepared while it is searched. Any thread may call anything. A child of
// fork may go on using it, if no other thread was in a call on it.
class LiveMap {
 public:
  // Who rebuilds indexes after edits: a few threads that all maps share, or a server within its own limits.
  enum class Rebuilds : std::uint8_t { automatic, by_owner };
  static constexpr std::chrono::milliseconds kUpkeepDelay{250};

  // `landmarks` is the bundled plugin, which prepares a map that does not contract.
  explicit LiveMap(AnyMap map, std::uint64_t first_revision = 1, Rebuilds rebuilds = Rebuilds::automatic,
                   std::shared_ptr<const Plugin> landmarks = nullptr);
  LiveMap(const LiveMap&) = delete;
  LiveMap& operator=(const LiveMap&) = delete;
  ~LiveMap();

  // The latest revision, which may outlive this object. Let go of it soon: an edit is made in place when
  // nobody holds the revision, and otherwise needs a second copy of the map.
  Snapshot snapshot() const;

  // Returns the number of the new revision. An edit that adds arcs also gives the number of the first.
  std::uint64_t edit(const Edit& edit, ArcId* first_added_arc = nullptr);

  // Builds an index on the calling thread and its helpers. It follows the edits that come meanwhile and
  // after. One that they have worn is built afresh in the background, in a small share of the time.
  IndexStatus prepare(const PrepareOptions& options = {});
  std::vector<IndexStatus> indexes() const;
  bool is_prepared() const;

  // What a file keeps of each index. That is stale after some edits, until the index has been built afresh.
  std::vector<SavedIndex> saved_indexes() const;
  // Makes the map prepared as it was: before returning where the order fits, and otherwise in the background.
  void restore(std::span<const SavedIndex> indexes);
  // Builds use this order if it fits. The first then leaves its tables to upkeep, so as to answer sooner.
  void offer_order(Moves moves, std::string order);
  std::string order(Moves moves) const;

  // The rest of this group is for Rebuilds::by_owner. This makes the map count as prepared without building.
  void want_index(Moves moves, const PrepareOptions& options);
  // To be asked after any change. If it is true, call `upkeep` once kUpkeepDelay has passed, or at once for
  // a map that has just been loaded, and ask again.
  bool needs_upkeep();
  // Calls `build` for each index that is due, which is to pass it on to `rebuild`. Throws the last failure.
  void upkeep(const std::function<void(PrepareOptions)>& build);
  void rebuild(const PrepareOptions& due);

  // The memory of the latest revision and of the spare copies that edits keep, with all that has been derived
  // from them. It waits for an edit that is under way.
  std::size_t bytes() const;
  // Lets go of what searches and edits can make again: spare copies, agent shapes and plugins' tables.
  void shed();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace astar
