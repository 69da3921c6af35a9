#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "daemon/pool/quota.h"
#include "solver/error.h"
#include "solver/revision/live_map.h"

namespace astar::daemon {

class NameTaken : public Error {
 public:
  explicit NameTaken(const std::string& message) : Error(Fault::conflict, message) {}
};

// A map in the store. It stays usable, for whoever holds it, after it has been replaced or removed.
class HeldMap {
 public:
  HeldMap(std::string name, Map map, std::uint64_t first_revision, Quota::Share memory);

  const std::string& name() const { return name_; }
  Snapshot snapshot() const { return live_.snapshot(); }
  IndexStatus prepare(const PrepareOptions& options) { return live_.prepare(options); }
  std::vector<IndexStatus> indexes() const { return live_.indexes(); }
  // Whether it has been replaced or removed.
  bool retired() const { return retired_; }

 private:
  friend class MapStore;

  std::string name_;
  Quota::Share memory_;
  LiveMap live_;
  std::mutex edit_mutex_;  // keeps an edit from taking a revision number that a successor has
  std::atomic<bool> retired_ = false;
  std::chrono::steady_clock::time_point last_used_ = std::chrono::steady_clock::now();
};

// The maps that a daemon holds in memory. Any thread may call anything.
class MapStore {
 public:
  MapStore(std::size_t max_maps, std::size_t max_bytes) : max_maps_(max_maps), memory_(max_bytes) {}

  static bool is_unnamed(std::string_view name) { return name.starts_with(kUnnamedPrefix); }

  // Counts an upload against the memory for maps while it arrives.
  Quota::Share begin_upload() { return Quota::Share(memory_); }
  // Throws when the memory for maps is spent.
  void reserve(Quota::Share& share, std::size_t bytes) const;

  // Throws what `put` would throw for the name now, so that an upload can be refused before it is sent.
  void check_name(std::string_view name, bool replace) const;
  std::shared_ptr<HeldMap> put(const std::string& name, Map map, bool replace);
  // Makes up a name that cannot be guessed.
  std::shared_ptr<HeldMap> put_unnamed(Map map);

  // These throw Fault::not_found.
  std::shared_ptr<HeldMap> find(std::string_view name);
  std::uint64_t edit(std::string_view name, const Edit& edit);
  void remove(std::string_view name);

  // In order of name.
  std::vector<std::shared_ptr<HeldMap>> named() const;
  // Drops the unnamed maps that nobody holds, or has looked up since a moment.
  void expire_unused_since(std::chrono::steady_clock::time_point moment);

 private:
  static constexpr std::string_view kUnnamedPrefix = "~";

  std::shared_ptr<HeldMap> lookup(std::string_view name) const;
  std::shared_ptr<HeldMap> install(const std::string& name, Map map, const std::shared_ptr<HeldMap>& old);
  void remember_revision(const std::string& name, std::uint64_t revision);

  std::size_t max_maps_;
  Quota memory_;

  // Orders puts and removals, which may wait for an edit, without holding up look-ups.
  std::mutex change_mutex_;
  std::map<std::string, std::uint64_t, std::less<>> last_revision_of_removed_;
  std::uint64_t last_forgotten_revision_ = 0;

  mutable std::mutex maps_mutex_;
  std::map<std::string, std::shared_ptr<HeldMap>, std::less<>> maps_;
};

std::size_t bytes_of(const Map& map);

}  // namespace astar::daemon
