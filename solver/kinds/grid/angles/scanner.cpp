#include "solver/kinds/grid/angles/scanner.h"

namespace astar::angles {

Box Scanner::look_along(const Ground& ground, Spot origin, int dx, int dy, std::vector<NodeId>& corners) {
  const Ground::Stop stop = ground.walk(origin, dx, dy, [&](int x, int y) { return ground.is_corner(x, y); });
  if (stop.is_wanted) corners.push_back(cell_at(stop.x, stop.y));
  effort_ += std::abs(stop.x - floor_of(origin.x)) + std::abs(stop.y - floor_of(origin.y));
  return {stop.x, stop.y, stop.x, stop.y};
}

void Scanner::look_around(const Ground& ground, Spot origin, std::vector<NodeId>& corners) {
  for (const int sign : {-1, 1}) {
    if (is_whole(origin.y)) look_along(ground, origin, sign, 0, corners);
    if (is_whole(origin.x)) look_along(ground, origin, 0, sign, corners);
  }
  for (Quadrant quadrant = 0; quadrant < kQuadrants; ++quadrant) {
    scan(
        ground, origin, quadrant, {}, [&](NodeId corner) { corners.push_back(corner); }, [](const Strip&) {});
  }
}

Box Scanner::look_into(const Ground& ground, NodeId corner, Quadrant quadrant, std::vector<NodeId>& corners) {
  const Spot origin = Spot::at(corner);
  Box lit = Box::around(corner);
  lit.include(look_along(ground, origin, sign_x(quadrant), 0, corners));
  lit.include(look_along(ground, origin, 0, sign_y(quadrant), corners));
  scan(
      ground, origin, quadrant, {}, [&](NodeId seen) { corners.push_back(seen); },
      [&](const Strip& strip) { lit.include({strip.first, strip.y, strip.last + 1, strip.y + 1}); });
  return lit;
}

}  // namespace astar::angles
