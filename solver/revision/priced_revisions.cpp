#include "solver/revision/priced_revisions.h"

#include <algorithm>
#include <utility>

#include "solver/map/terrain.h"
#include "solver/revision/kept_states.h"

namespace astar {
namespace {

// Each takes as much memory as the map, and clients choose the prices.
constexpr std::size_t kFewestPricings = 8;
constexpr std::size_t kMostPricings = 64;
constexpr std::size_t kBytesForPricings = 256'000'000;

}  // namespace

Snapshot PricedRevisions::of(Snapshot original, std::string_view terrain) {
  if (terrain.empty() || original->priced().is_priced_) return original;
  const auto make = [&] {
    auto revision = std::make_shared<Revision>(original->map().priced(Pricing(terrain)), original->number());
    revision->priced().is_priced_ = true;
    return revision;
  };
  std::shared_ptr<Lazy<Revision>> slot = original->priced().slot_for(terrain, original->map());
  const Revision& revision = slot->get(make);
  return {std::make_shared<std::pair<Snapshot, decltype(slot)>>(std::move(original), std::move(slot)),
          &revision};
}

std::shared_ptr<Lazy<Revision>> PricedRevisions::slot_for(std::string_view terrain, const Map& map) {
  Slot displaced;  // freed after the lock is let go
  const std::scoped_lock lock(mutex_);
  if (const auto slot = std::ranges::find(slots_, terrain, &Slot::terrain); slot != slots_.end()) {
    std::rotate(slot, slot + 1, slots_.end());
    return slots_.back().revision;
  }
  // Pricings that were refused must not push out good ones.
  std::erase_if(slots_, [](const Slot& slot) {
    return slot.revision->if_built() == nullptr && slot.revision.use_count() == 1;
  });
  if (slots_.size() >= std::clamp(kBytesForPricings / (map.bytes() + 1), kFewestPricings, kMostPricings)) {
    displaced = std::move(slots_.front());
    slots_.erase(slots_.begin());
  }
  slots_.push_back({std::string(terrain), std::make_shared<Lazy<Revision>>()});
  return slots_.back().revision;
}

void PricedRevisions::apply(const CheckedEdit& edit, const std::vector<Slot>& slots) {
  const auto shared = std::make_shared<const CheckedEdit>(edit);
  for (const Slot& slot : slots) {
    Revision* revision = slot.revision->if_built();
    if (revision == nullptr) continue;
    revision->kept_states()->record(revision->map(), revision->number() + 1, shared);
    revision->apply(edit);
  }
}

std::size_t PricedRevisions::bytes() const {
  std::size_t total = 0;
  const std::scoped_lock lock(mutex_);
  for (const Slot& slot : slots_) {
    if (const Revision* revision = slot.revision->if_built())
      total += revision->bytes() + revision->kept_states()->bytes();
  }
  return total;
}

void PricedRevisions::shed() {
  std::vector<Slot> slots;  // freed after the lock is let go
  const std::scoped_lock lock(mutex_);
  slots.swap(slots_);
}

}  // namespace astar
