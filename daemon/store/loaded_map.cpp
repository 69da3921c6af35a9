#include "daemon/store/loaded_map.h"

#include <algorithm>

namespace astar::daemon {

LoadedMap::LoadedMap(std::string name, Map map, Version version, Quota::Share memory)
    : name_(std::move(name)),
      origin_(version.origin),
      revision_(version.revision),
      live_(std::move(map), version.revision),
      memory_(std::move(memory)) {}

std::vector<IndexStatus> LoadedMap::indexes() const {
  std::vector<IndexStatus> indexes = live_.indexes();
  const std::scoped_lock lock(mutex_);
  for (const auto& [moves, max_bytes] : wanted_) {
    if (std::ranges::count(indexes, moves, &IndexStatus::moves) == 0) indexes.push_back({moves});
  }
  return indexes;
}

std::uint64_t LoadedMap::apply(const Edit& edit) {
  const std::uint64_t revision = live_.edit(edit);
  recent_edits_.record(revision, edit);
  return revision_ = revision;
}

std::uint64_t LoadedMap::apply_once(const Edit& edit, std::string_view key) {
  constexpr std::size_t kKeysKept = 256;
  if (key.empty()) return apply(edit);
  for (const auto& [earlier, revision] : answers_) {
    if (earlier == key) return revision;
  }
  answers_.emplace_front(key, apply(edit));
  if (answers_.size() > kKeysKept) answers_.pop_back();
  return answers_.front().second;
}

Preparations LoadedMap::want(const Preparations& preparations) {
  Preparations added;
  const std::scoped_lock lock(mutex_);
  for (const auto& [moves, max_bytes] : preparations) {
    const auto [entry, is_new] = wanted_.emplace(moves, max_bytes);
    if (std::exchange(entry->second, max_bytes) != max_bytes || is_new) added.insert(*entry);
  }
  return added;
}

void LoadedMap::recount() {
  const std::size_t bytes = live_.bytes();
  const std::scoped_lock lock(mutex_);
  memory_.record(bytes);
}

}  // namespace astar::daemon
