#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "solver/map/node.h"

namespace astar {

// A node as a caller gives it: its position, its name, or the NodeId itself. Text of the form "x,y" stands
// for a Point wherever one is expected.
using Place = std::variant<Point, std::string, NodeId>;

// Takes a Point or text. An error calls the place `role`, such as "start".
Point point_of(const Place& place, std::string_view role);

}  // namespace astar
