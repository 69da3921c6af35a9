#include "daemon/store/loaded_map.h"

namespace astar::daemon {

LoadedMap::LoadedMap(std::string name, AnyMap map, Version version, Quota::Share memory,
                     std::shared_ptr<const Plugin> landmarks)
    : name_(std::move(name)),
      origin_(version.origin),
      revision_(version.revision),
      live_(std::make_shared<LiveMap>(std::move(map), version.revision, LiveMap::Rebuilds::by_owner,
                                      std::move(landmarks))),
      memory_(std::move(memory)) {}

std::uint64_t LoadedMap::apply(const Edit& edit) {
  const std::uint64_t revision = live_->edit(edit);
  recent_edits_.record(revision, edit);
  return revision_ = revision;
}

std::optional<Archive::Receipt> LoadedMap::earlier_answer(std::string_view key) const {
  for (const auto& [earlier, receipt] : answers_) {
    if (earlier == key) return receipt;
  }
  return std::nullopt;
}

void LoadedMap::remember_answer(std::string_view key, const Archive::Receipt& receipt) {
  constexpr std::size_t kKeysKept = 256;
  if (key.empty()) return;
  answers_.emplace_front(key, receipt);
  if (answers_.size() > kKeysKept) answers_.pop_back();
}

bool LoadedMap::grow_to(std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  return bytes <= memory_.size() || memory_.resize(bytes);
}

std::size_t LoadedMap::counted_bytes() const {
  const std::scoped_lock lock(mutex_);
  return memory_.size();
}

void LoadedMap::recount() {
  const std::size_t bytes = live_->bytes();
  const std::scoped_lock lock(mutex_);
  memory_.record(bytes);
}

}  // namespace astar::daemon
