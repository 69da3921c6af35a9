#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "readers/osm/tag_rules.h"

namespace astar::formats::osm {

// A turn restriction, by the ids of its members.
struct Restriction {
  Restriction(RestrictionKinds kinds, std::span<const Member> members);

  RestrictionKinds kinds;
  std::vector<std::int64_t> from;
  std::vector<std::int64_t> via_nodes;
  std::vector<std::int64_t> via_ways;
  std::vector<std::int64_t> to;
};

// Turns restrictions into the plan's bans, and counts those that are incomplete or whose members do not meet.
// `streets` has the ids, in order, of all the file's streets, with those that the profile may not use.
void add_bans(std::span<const Restriction> restrictions, std::span<const std::int64_t> streets,
              const Graph& graph, StreetPlan& plan);

}  // namespace astar::formats::osm
