#include "solver/kinds/grid/angles/approaches.h"

namespace astar::angles {

std::span<const Approach> Approaches::find(const Ground& ground, const End& end, Scanner& scanner) {
  approaches_.clear();
  notches_.clear();
  seen_.clear();
  scanner.look_around(ground, end.spot, seen_);
  for (const NodeId corner : seen_) {
    approaches_.push_back({corner, kNoNode, distance(end.point, point_at(corner))});
    if (approaches_.back().cost < 2 * Ground::kLongestNotch &&
        ground.leads_into_notch(corner, end.spot - Spot::at(corner)))
      notches_.push_back(corner);
  }
  for (const NodeId notch : notches_) leave(notch, ground, end, scanner);
  return approaches_;
}

std::span<const Approach> Approaches::find_beyond(std::span<const NodeId> notches, const Ground& ground,
                                                  const End& end, Scanner& scanner) {
  approaches_.clear();
  for (const NodeId notch : notches) leave(notch, ground, end, scanner);
  return approaches_;
}

void Approaches::leave(NodeId notch, const Ground& ground, const End& end, Scanner& scanner) {
  const Spot heading = Spot::at(notch) - end.spot;
  const Flank flank = Flank::towards(ground.wall_at(notch), heading);
  const double so_far = distance(end.point, point_at(notch));
  seen_.clear();
  scanner.look_into(ground, notch, flank.quadrant, seen_);
  for (const NodeId corner : seen_) {
    if (flank.is_taut(heading, x_of(corner) - x_of(notch), y_of(corner) - y_of(notch)))
      approaches_.push_back({corner, notch, so_far + distance(point_at(notch), point_at(corner))});
  }
}

}  // namespace astar::angles
