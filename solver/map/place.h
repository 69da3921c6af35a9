#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "solver/map/node.h"

namespace astar {

// A node as a caller gives it: its position, its name, or the NodeId itself. Text of the form "x,y" stands
// for a Point wherever one is expected, and "x,y,z" for a Point3.
using Place = std::variant<Point, std::string, NodeId, Point3>;

// These take anything but a NodeId. An error calls the place `role`, such as "start".
Point point_of(const Place& place, std::string_view role);
Point3 point3_of(const Place& place, std::string_view role);
// Nothing unless the place has three coordinates.
std::optional<Point3> point3_in(const Place& place);

}  // namespace astar
