#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "daemon/pool/quota.h"
#include "daemon/store/archive.h"
#include "daemon/store/recent_edits.h"
#include "solver/revision/live_map.h"

namespace astar::daemon {

// A map in memory. It stays usable, for whoever holds it, after it has been replaced or removed.
class LoadedMap {
 public:
  // `version` is that of `map`. An origin of kNotStored makes this the only copy.
  LoadedMap(std::string name, AnyMap map, Version version, Quota::Share memory,
            std::shared_ptr<const Plugin> landmarks);
  static constexpr std::uint64_t kNotStored = 0;

  const std::string& name() const { return name_; }
  Snapshot snapshot() const { return live_->snapshot(); }
  Version version() const { return {origin_, revision_}; }
  bool is_stored() const { return origin_ != kNotStored; }
  // Those that are still to be built are among them.
  std::vector<IndexStatus> indexes() const { return live_->indexes(); }
  // For when it is prepared. Never one that a client has sent.
  void offer(const SavedIndex& index) { live_->offer_order(index.moves, index.order); }
  // Whether it has been replaced or removed, or has left memory.
  bool retired() const { return retired_; }
  RecentEdits& recent_edits() { return recent_edits_; }

 private:
  friend class MapStore;
  friend class MapCache;

  // These three need the name's lock.
  std::uint64_t apply(const Edit& edit);
  // A map that is not stored remembers the latest keys itself.
  std::optional<Archive::Receipt> earlier_answer(std::string_view key) const;
  void remember_answer(std::string_view key, const Archive::Receipt& receipt);

  // Makes its share of the memory for maps what it has come to take.
  void recount();
  // Makes that share at least this large. Returns false if the budget cannot spare it.
  bool grow_to(std::size_t bytes);
  std::size_t counted_bytes() const;

  std::string name_;
  std::uint64_t origin_;
  std::atomic<std::uint64_t> revision_;
  // A rebuild in the background holds only this, so that the map can still leave memory.
  const std::shared_ptr<LiveMap> live_;
  RecentEdits recent_edits_;
  std::atomic<bool> retired_ = false;
  std::deque<std::pair<std::string, Archive::Receipt>> answers_;

  mutable std::mutex mutex_;
  Quota::Share memory_;

  // Under the mutex of MapCache. Only unnamed maps, which expire, pay for reading the clock.
  std::uint64_t use_number_ = 0;
  std::chrono::steady_clock::time_point last_used_ = std::chrono::steady_clock::now();
};

}  // namespace astar::daemon
