#pragma once

#include <cstdint>

#include "solver/search/label_memory.h"
#include "solver/search/rules.h"

namespace astar {

#pragma pack(push, 4)
template <class Parent>
struct Label {
  double g;
  std::uint16_t stamp;  // at one offset whatever the parent, so that labels of a size can share memory
  Parent parent;
};
#pragma pack(pop)

// Whether nodes have been expanded one and a half times each. The margin spares short searches.
constexpr bool repeats_work(std::uint64_t expanded, std::uint64_t seen) {
  return expanded > seen + (seen / 2) + 64;
}

// Reads and writes the labels of one search, for spaces whose costs are real numbers.
template <class Parent>
class Labeller {
 public:
  static constexpr std::uint32_t kEpochs = (1U << 14U) - 1;

  void begin(std::uint32_t epoch, Relink relink) {
    first_stamp_ = static_cast<std::uint16_t>(epoch << 2U);
    opened_stamp_ = first_stamp_ | kOpen | (relink == Relink::never ? kFinal : 0);
    closed_stamp_ = first_stamp_ | (relink == Relink::always ? 0 : kFinal);
    seen_ = 0;
  }

  bool is_seen(const Label<Parent>& label) const { return label.stamp >= first_stamp_; }
  bool is_open(const Label<Parent>& label) const { return label.stamp == opened_stamp_; }
  double cost(const Label<Parent>& label) const { return is_seen(label) ? label.g : kInfinity; }

  // Returns whether it was open.
  bool close(Label<Parent>& label) const {
    const bool was_open = is_open(label);
    label.stamp = closed_stamp_;
    return was_open;
  }

  // For a node that is known to be unseen. It is not counted for `repeats_work`.
  Label<Parent> opened(double g, Parent parent) const { return {g, opened_stamp_, parent}; }

  // Opens the label if g is an improvement, without a branch.
  bool relax(Label<Parent>& label, double g, Parent parent) {
    return replace(label, improves(label, g, label.g), g, parent);
  }

  // Its two halves, for a label that holds several costs.
  bool improves(const Label<Parent>& label, double g, double old) const {
    const bool unseen = !is_seen(label);
    return unseen | (((label.stamp & kFinal) == 0) & (g * kNoise < old));
  }
  bool replace(Label<Parent>& label, bool better, double g, Parent parent) {
    const bool unseen = !is_seen(label);
    seen_ += static_cast<std::uint64_t>(better & unseen);
    // The new label is written in any case: over the old one if it is better, and otherwise to a spare.
    const auto address = reinterpret_cast<std::uintptr_t>(&label);
    const auto spare = reinterpret_cast<std::uintptr_t>(&discarded_);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): compilers turn the plain conditional into a branch
    *reinterpret_cast<Label<Parent>*>(spare ^ ((spare ^ address) & -std::uintptr_t{better})) = {
        g, opened_stamp_, parent};
    return better;
  }

  bool repeats_work(std::uint64_t expanded) const { return astar::repeats_work(expanded, seen_); }

 private:
  // A stamp is the number of the search, then these two flags. A final label takes no cheaper parent.
  static constexpr std::uint16_t kOpen = 1;
  static constexpr std::uint16_t kFinal = 2;
  // The same steps summed in another order are no improvement, and must not reopen a node.
  static constexpr double kNoise = 1 + 0x1p-46;

  std::uint16_t first_stamp_ = 0;
  std::uint16_t opened_stamp_ = 0;
  std::uint16_t closed_stamp_ = 0;
  std::uint64_t seen_ = 0;
  Label<Parent> discarded_{};
};

}  // namespace astar
