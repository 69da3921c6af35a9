#pragma once

#include <cstddef>
#include <optional>

#include "solver/index/hub_labels.h"
#include "solver/index/kept_order.h"
#include "solver/thread_team.h"

namespace astar::indexing {

// What a kind of map builds its index with.
struct IndexBuilder {
  // Whether a hierarchy over a network of this size could fit, so that it is worth making the network.
  bool may_fit(std::size_t vertices, std::size_t links) const;
  // Whether a network on a plane could have small enough separators, to judge by the part of it in a window
  // that is `shrink` times as narrow and as low.
  bool may_separate(const Network& window, std::size_t shrink) const;
  // Orders, plans and customizes. `spent` is the memory of the rest of the index. Gives nothing if the
  // hierarchy would not fit, or would be too dense to pay.
  std::optional<Hierarchy> hierarchy_of(const Network& network, std::size_t spent) const;

  // The memory for tables that only make a map quicker while it stands still.
  std::size_t room_for_tables(std::size_t spent) const;
  std::unique_ptr<HubLabels> labels_for(const Hierarchy& hierarchy, std::size_t spent) const;

  ThreadTeam& team;
  std::size_t max_bytes;
  std::size_t max_bytes_with_tables;
  std::size_t max_bytes_without_hierarchy;
  KeptOrder* kept = nullptr;
};

}  // namespace astar::indexing
