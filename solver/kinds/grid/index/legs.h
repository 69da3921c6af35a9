#pragma once

#include <optional>
#include <span>
#include <vector>

#include "solver/index/index_builder.h"
#include "solver/kinds/grid/index/subgoals.h"

namespace astar::indexing {

// The links of a subgoal graph. Each is a leg that a scan finds from its lower-numbered end, where its spine
// begins. One that an edit blocks keeps its number, so a door that opens and shuts only changes costs.
class Legs {
 public:
  struct Leg {
    double cost;
    Vertex other;
    LinkId link;
  };

  // The legs whose costs an edit has changed, and after them those that it has added.
  struct Changed {
    std::vector<Link> links;
    std::vector<LinkId> numbers;  // of the first of them
  };

  // Gives nothing if there are too many for the builder's budget.
  static std::optional<Network> network_of(const Subgoals& subgoals, const IndexBuilder& builder);

  explicit Legs(const Network& network, const Checkpoint& checkpoint = {});

  // For when the subgoals have been refreshed in all these areas.
  Changed follow(const Subgoals& subgoals, std::span<const Rectangle> areas);

  std::size_t vertex_count() const { return legs_.size(); }
  // The open ones come first.
  std::span<const Leg> from(Vertex subgoal) const { return legs_[subgoal]; }
  std::size_t bytes() const { return bytes_of(legs_) + bytes_of(marks_) + (2 * sizeof(Leg) * link_count_); }

 private:
  void add(const Link& link);

  std::vector<std::vector<Leg>> legs_;  // by vertex
  LinkId link_count_ = 0;
  std::vector<std::uint32_t> marks_;  // by vertex: the last scan that found it
  std::uint32_t scans_ = 0;
};

}  // namespace astar::indexing
