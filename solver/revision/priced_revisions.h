#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "solver/lazy.h"
#include "solver/revision/revision.h"

namespace astar {

// A revision under each of the pricings that queries have lately asked for. Each is a revision in its own
// right, with its own tables and plugins' state, so nothing that searches it need know of pricings. Any
// thread may use this.
class PricedRevisions {
 public:
  // The result keeps `original` from being edited, as any snapshot does. Empty text gives the original.
  static Snapshot of(Snapshot original, std::string_view terrain);

  // Whether the revision that owns this is itself one of another.
  bool is_priced() const { return is_priced_; }
  std::size_t bytes() const;
  // Searches keep the ones that they use.
  void shed();
  // Gives each the edit, and then calls `edit_original`. If anything throws, they are dropped. Only for the
  // sole holder of the original.
  void follow(const CheckedEdit& edit, const auto& edit_original) {
    std::vector<Slot> slots = std::move(slots_);
    if (!slots.empty()) apply(edit, slots);
    edit_original();
    slots_ = std::move(slots);
  }

 private:
  struct Slot {
    std::string terrain;
    std::shared_ptr<Lazy<Revision>> revision;
  };

  static void apply(const CheckedEdit& edit, const std::vector<Slot>& slots);
  std::shared_ptr<Lazy<Revision>> slot_for(std::string_view terrain, const Map& map);

  bool is_priced_ = false;
  mutable std::mutex mutex_;
  std::vector<Slot> slots_;  // the latest used is last
};

}  // namespace astar
