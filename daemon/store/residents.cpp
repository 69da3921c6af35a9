#include "daemon/store/residents.h"

#include <algorithm>
#include <utility>

#include "daemon/store/names.h"
#include "solver/fail.h"

// Freeing a map takes time, so a function that drops one declares it before the lock.

namespace astar::daemon {

std::shared_ptr<HeldMap> Residents::use(std::string_view name) {
  const std::scoped_lock lock(mutex_);
  const auto found = maps_.find(name);
  if (found == maps_.end()) return nullptr;
  found->second->use_number_ = ++uses_;
  if (name.starts_with(kUnnamedPrefix)) found->second->last_used_ = std::chrono::steady_clock::now();
  return found->second;
}

std::shared_ptr<HeldMap> Residents::peek(std::string_view name) const {
  const std::scoped_lock lock(mutex_);
  const auto found = maps_.find(name);
  return found == maps_.end() ? nullptr : found->second;
}

std::vector<std::string> Residents::names() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> names;
  names.reserve(maps_.size());
  for (const auto& [name, held] : maps_) names.push_back(name);
  return names;
}

std::size_t Residents::size() const {
  const std::scoped_lock lock(mutex_);
  return maps_.size();
}

std::size_t Residents::count_not_stored() const {
  const std::scoped_lock lock(mutex_);
  return std::count_if(maps_.lower_bound(kUnnamedPrefix), maps_.end(),
                       [](const auto& entry) { return !entry.second->is_stored(); });
}

void Residents::add(const std::shared_ptr<HeldMap>& held) {
  std::shared_ptr<HeldMap> old;
  const std::scoped_lock lock(mutex_);
  held->use_number_ = ++uses_;
  old = std::exchange(maps_[held->name()], held);
  if (old) old->retired_ = true;
}

void Residents::drop(std::string_view name) {
  std::shared_ptr<HeldMap> old;
  const std::scoped_lock lock(mutex_);
  const auto found = maps_.find(name);
  if (found == maps_.end()) return;
  old = std::move(found->second);
  old->retired_ = true;
  maps_.erase(found);
}

std::vector<std::string> Residents::expire_unnamed(Moment idle_since, Moment recently) {
  std::vector<std::shared_ptr<HeldMap>> expired;
  std::vector<std::string> in_use;
  const std::scoped_lock lock(mutex_);
  for (auto entry = maps_.lower_bound(kUnnamedPrefix); entry != maps_.end();) {
    std::shared_ptr<HeldMap>& held = entry->second;
    if (held.use_count() > 1) held->last_used_ = std::chrono::steady_clock::now();
    if (held->last_used_ < idle_since) {
      expired.push_back(std::move(held));
      entry = maps_.erase(entry);
      continue;
    }
    if (held->is_stored() && held->last_used_ >= recently) in_use.push_back(held->name());
    ++entry;
  }
  return in_use;
}

bool Residents::drop_least_used() {
  std::shared_ptr<HeldMap> old;
  const std::scoped_lock lock(mutex_);
  auto least = maps_.end();
  for (auto entry = maps_.begin(); entry != maps_.end(); ++entry) {
    const std::shared_ptr<HeldMap>& held = entry->second;
    if (!held->is_stored() || held.use_count() > 1) continue;
    if (least == maps_.end() || held->use_number_ < least->second->use_number_) least = entry;
  }
  if (least == maps_.end()) return false;
  old = std::move(least->second);
  old->retired_ = true;
  maps_.erase(least);
  return true;
}

bool Residents::try_reserve(Quota::Share& share, std::size_t bytes) {
  if (bytes > memory_.limit()) return false;
  while (!share.resize(bytes)) {
    if (!reloadable_ || !drop_least_used()) return false;
  }
  return true;
}

void Residents::reserve(Quota::Share& share, std::size_t bytes) {
  if (!try_reserve(share, bytes)) {
    fail(Fault::over_limit, "there is no room for a map of {} bytes: maps take {} of the limit of {}", bytes,
         memory_.used() - share.size(), memory_.limit());
  }
}

void Residents::recount(HeldMap& held) {
  const std::size_t bytes = held.bytes();
  const std::scoped_lock lock(held.mutex_);
  try_reserve(held.memory_, bytes);
}

}  // namespace astar::daemon
