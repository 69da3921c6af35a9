#include "solver/revision/kept_states.h"

#include <algorithm>
#include <utility>

namespace astar {
namespace {

std::size_t work_of(const CheckedEdit& edit) {
  constexpr std::size_t kWorkPerEdit = 16;
  return kWorkPerEdit + edit.work;
}

// Past this much change it costs little more to ask about every node.
std::size_t most_work_for(const Map& map) { return std::max<std::size_t>(map.node_count() / 4, 4096); }

}  // namespace

std::shared_ptr<OpenedPlugin> KeptStates::open(const std::shared_ptr<const Plugin>& plugin, const Map& map,
                                               std::uint64_t revision, Moves moves,
                                               const Checkpoint& checkpoint) {
  const std::shared_ptr<Kept> kept = kept_for(plugin, moves);
  if (!kept) return std::make_shared<OpenedPlugin>(plugin, map, moves, checkpoint);
  kept->opening.lock(checkpoint);
  const std::scoped_lock lock(std::adopt_lock, kept->opening);
  std::shared_ptr<OpenedPlugin> opened;
  if (kept->state) {
    opened = std::make_shared<OpenedPlugin>(kept->state, map, moves);
    if (!opened->still_holds(changed_between(map, kept->revision, revision), checkpoint)) opened.reset();
  }
  if (!opened) {
    keep(*kept, nullptr, revision);  // so that the old state and the new are not in memory together
    opened = std::make_shared<OpenedPlugin>(plugin, map, moves, checkpoint);
  }
  keep(*kept, opened->state(), revision);
  return opened;
}

std::shared_ptr<KeptStates::Kept> KeptStates::kept_for(const std::shared_ptr<const Plugin>& plugin,
                                                       Moves moves) {
  std::vector<std::shared_ptr<Kept>> before;  // those of a plugin that was reloaded are closed after the lock
  const std::scoped_lock lock(mutex_);
  before = kept_;
  std::erase_if(kept_, [&](const auto& kept) {
    return kept->plugin != plugin && kept->plugin->name() == plugin->name();
  });
  if (plugin->descriptor().still_holds == nullptr) return nullptr;
  for (const auto& kept : kept_) {
    if (kept->plugin == plugin && kept->moves == moves) return kept;
  }
  const auto& fresh = kept_.emplace_back(std::make_shared<Kept>());
  fresh->plugin = plugin;
  fresh->moves = moves;
  return fresh;
}

// A search on an earlier revision leaves alone what serves the later ones.
void KeptStates::keep(Kept& kept, std::shared_ptr<const PluginState> state, std::uint64_t revision) {
  const std::scoped_lock lock(mutex_);
  if (revision < kept.revision) return;
  kept.state.swap(state);
  kept.revision = revision;
}

void KeptStates::record(const Map& map, std::uint64_t revision, std::shared_ptr<const CheckedEdit> edit) {
  const std::scoped_lock lock(mutex_);
  // An edit that ran out of memory was recorded under this same revision.
  if (kept_.empty() || revision != last_revision_ + 1) {
    edits_.clear();
    work_ = 0;
  }
  if (kept_.empty()) return;
  work_ += work_of(*edits_.emplace_back(std::move(edit)));
  last_revision_ = revision;
  for (; work_ > most_work_for(map); edits_.pop_front()) work_ -= work_of(*edits_.front());
}

std::optional<std::vector<NodeId>> KeptStates::changed_between(const Map& map, std::uint64_t one,
                                                               std::uint64_t other) const {
  const auto [from, to] = std::minmax(one, other);
  std::vector<std::shared_ptr<const CheckedEdit>> edits;
  {
    const std::scoped_lock lock(mutex_);
    if (to > last_revision_ || last_revision_ - from > edits_.size()) return std::nullopt;
    edits.assign(edits_.end() - static_cast<std::ptrdiff_t>(last_revision_ - from),
                 edits_.end() - static_cast<std::ptrdiff_t>(last_revision_ - to));
  }
  std::vector<NodeId> nodes;
  for (const auto& edit : edits) {
    if (edit->all_weights) return std::nullopt;
    map.list_changed_nodes(*edit, nodes);
  }
  return nodes;
}

bool KeptStates::contains(const PluginState& state) const {
  const std::scoped_lock lock(mutex_);
  return std::ranges::any_of(kept_, [&](const auto& kept) { return kept->state.get() == &state; });
}

std::size_t KeptStates::bytes() const {
  std::size_t total = 0;
  const std::scoped_lock lock(mutex_);
  for (const auto& kept : kept_) total += kept->state ? kept->state->bytes : 0;
  return total;
}

void KeptStates::shed() {
  std::vector<std::shared_ptr<Kept>> kept;  // closed after the lock is let go
  const std::scoped_lock lock(mutex_);
  kept.swap(kept_);
}

}  // namespace astar
