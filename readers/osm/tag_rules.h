#pragma once

// What OpenStreetMap's tags mean for a profile.
//
// A map does not know the time or the weather. So a conditional tag that forbids or slows counts as always in
// force, unless its condition is about a vehicle unlike the profile's, and one that permits never counts.

#include <array>
#include <optional>

#include "readers/osm/osm_file.h"
#include "readers/osm/profile.h"

namespace astar::formats::osm {

struct WayUse {
  std::array<double, 2> kmh{};  // along the way and against it; 0 where it may not be taken
  std::uint8_t traits = 0;      // as in Way
  double seconds = 0;           // for a whole ferry crossing, if that is known
};

// Nothing for a way that the profile may not use.
std::optional<WayUse> use_of_way(const Profile& profile, Tags tags);
// Bits of Fixture.
std::uint8_t fixtures_of_node(const Profile& profile, Tags tags);

struct RestrictionKinds {
  bool bans = false;
  bool obliges = false;
  bool is_unknown = false;  // it applies, but says neither no_ nor only_
  bool is_about_u_turn = false;
};
// What a relation is for this profile, which is nothing unless it is a turn restriction.
RestrictionKinds kinds_of_restriction(const Profile& profile, Tags tags);

}  // namespace astar::formats::osm
