#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "solver/map/node.h"

namespace astar {

enum class Coordinates : std::uint8_t { none, planar, geographic };

// Where a grid lies in the world, as ROS gives it: the pose of its lower-left corner.
struct WorldFrame {
  double resolution = 1;  // metres per cell
  Point origin;           // metres
  double yaw = 0;         // radians, anticlockwise
  // The coordinate system, such as "EPSG:32610", or nothing. It is only carried from input to output.
  std::string crs;
};

using UnitVector = std::array<double, 3>;

// Throws for a point that is not finite or, if geographic, not on Earth.
void check_point(Point point, Coordinates coordinates);
UnitVector unit_vector(Point longitude_latitude);
// On a plane or, if geographic, on a sphere of radius 1.
Point3 in_space(Point point, Coordinates coordinates);
// Metres.
double great_circle(const UnitVector& from, const UnitVector& to);

}  // namespace astar
