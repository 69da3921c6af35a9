#pragma once

#include <array>
#include <span>
#include <vector>

#include "solver/index/upward_search.h"

namespace astar::indexing {

// Cheapest paths through a hierarchy: an upward search from each end, which meet in a front above both.
// This is working memory for one thread.
class PathQuery {
 public:
  explicit PathQuery(const Hierarchy& hierarchy)
      : hierarchy_(hierarchy), forward_(hierarchy, kForward), backward_(hierarchy, kBackward) {}

  // The lowest cost from any start to any goal, or `bound` if that is no higher.
  double find(std::span<const Terminal> starts, std::span<const Terminal> goals, double bound,
              const HubLabels* labels = nullptr);

  // Works out the path behind the last `find`, which must have beaten its bound. Returns which of the
  // starts it begins at.
  std::uint32_t trace();
  std::span<const Piece> shortcuts() const { return shortcuts_; }
  // The links of those shortcuts, in order.
  std::span<const Step> unpack();

 private:
  struct Meeting {
    FrontId front;
    std::uint32_t position;
    double forward_cost;
  };

  // The path is a linked list while it is unpacked.
  struct Slot {
    Piece piece;
    std::uint32_t next;
  };

  void gather_accesses(Side side, std::span<const Terminal> terminals, double bound);
  std::uint32_t trace_labels(Side side);
  void split_shortcuts();

  const Hierarchy& hierarchy_;
  UpwardSearch forward_;
  UpwardSearch backward_;
  Meeting meeting_{};
  const HubLabels* labels_ = nullptr;
  std::array<std::vector<HubLabels::Access>, 2> accesses_;
  HubLabels::Scratch label_scratch_;
  HubLabels::Meeting label_meeting_{};  // its front is kNone if `meeting_` is no dearer
  std::vector<Piece> shortcuts_;
  std::vector<Slot> slots_;
  std::vector<std::uint32_t> queue_;  // of slots that hold a shortcut
  std::vector<Step> steps_;
};

}  // namespace astar::indexing
