#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "solver/map/node.h"

namespace astar {

// What OpenStreetMap's licence asks to have shown with anything that is made from its data.
inline constexpr const char* kOpenStreetMapCredit =
    "\xC2\xA9 OpenStreetMap contributors, ODbL, https://www.openstreetmap.org/copyright";

// The part of a path that follows one way of OpenStreetMap.
struct Street {
  std::int64_t way = 0;
  std::string name;  // empty if it has none
  double metres = 0;
  bool operator==(const Street&) const = default;
};

// What a path on a street map comes to, whichever measure is its cost.
struct Journey {
  double seconds = 0;
  double metres = 0;
  std::vector<Street> streets;  // in the order that they are taken
  bool operator==(const Journey&) const = default;
};

// A length of street that lies within a distance field's limit.
struct Stretch {
  std::int64_t way = 0;  // 0 on a graph that has only the shapes of its arcs
  std::string name;
  double cost = 0;  // the lowest along it
  std::vector<Point> line;
};

}  // namespace astar
