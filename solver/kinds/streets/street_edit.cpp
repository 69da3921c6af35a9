// Editing a street map: new speeds, and whatever a graph takes.

#include <algorithm>
#include <string>

#include "solver/fail.h"
#include "solver/kinds/streets/streets.h"

namespace astar {
namespace {

bool reshapes_graph(const CheckedEdit& edit) {
  return !edit.added_arcs.empty() || !edit.added_nodes.empty() || !edit.removed_arcs.empty() ||
         !edit.removed_nodes.empty();
}

}  // namespace

void Streets::add_speed(ArcId id, double kmh, CheckedEdit& checked) const {
  if (kmh == 0) {
    checked.weights.emplace_back(id, kInfinity);
    return;
  }
  kmh = kmh == SpeedChange::kUsual ? plan().usual_speeds[id] : static_cast<float>(kmh);
  checked.speeds.emplace_back(id, kmh);
  checked.weights.emplace_back(id, weight_of(layout().segments[id].length, kmh, plan().metric));
}

bool Streets::add_way_speed(const SpeedChange& change, CheckedEdit& checked) const {
  const std::vector<Way>& ways = plan().ways;
  const auto way = std::ranges::lower_bound(ways, change.way, {}, &Way::id);
  if (way == ways.end() || way->id != change.way) return false;
  // An edit may name one long way again and again.
  if (checked.weights.size() > (4 * arc_count()) + (std::size_t{1} << 20U))
    fail(Fault::over_limit, "the edit sets the same ways' speeds many times over; give each way once");
  for (ArcId id = way == ways.begin() ? 0 : (way - 1)->end; id < way->end; ++id)
    add_speed(id, change.kmh, checked);
  return true;
}

bool Streets::add_segment_speed(const SpeedChange& change, CheckedEdit& checked) const {
  const std::optional<NodeId> from = names().find(std::to_string(change.from));
  const std::optional<NodeId> to = names().find(std::to_string(change.to));
  if (!from || !to) return false;
  const std::size_t before = checked.weights.size();
  for (const OutArc& out : arcs_from(*from)) {
    if (out.head == *to) add_speed(out.id, change.kmh, checked);
  }
  return checked.weights.size() > before;
}

CheckedEdit Streets::check(const Edit& edit) const {
  CheckedEdit checked = Graph::check(edit);
  if (!plan().has_ways()) return checked;
  if (reshapes_graph(checked))
    reject(
        "a street map cannot gain or lose nodes and arcs; close a street with a speed of 0, or read a new "
        "file");

  const std::size_t before = checked.weights.size();
  for (const SpeedChange& change : edit.speeds) {
    if (change.kmh != 0 && change.kmh != SpeedChange::kUsual && !is_speed(change.kmh)) {
      reject("a speed of {} km/h is not from {} to {}, nor 0 to close the street, nor -1 for its usual speed",
             change.kmh, kMinKmh, kMaxKmh);
    }
    if (change.way != 0 && (change.from != 0 || change.to != 0))
      reject("the speed for way {} also has nodes; give one or the other", change.way);
    const bool is_known =
        change.way != 0 ? add_way_speed(change, checked) : add_segment_speed(change, checked);
    if (is_known || edit.skip_unknown_streets) continue;
    if (change.way != 0)
      reject("the map has no way {} that the profile '{}' may use", change.way, plan().profile);
    reject("no street that the profile '{}' may use leads from node {} straight to node {}", plan().profile,
           change.from, change.to);
  }
  if (!edit.speeds.empty() && checked.weights.size() == before)
    reject("none of the {} speeds is for a street of this map", edit.speeds.size());
  checked.work += checked.weights.size() - before;
  return checked;
}

void Streets::make_room_for(const CheckedEdit& edit) {
  Graph::make_room_for(edit);
  if (!edit.speeds.empty()) speeds_.own();
}

void Streets::apply(const CheckedEdit& edit) {
  if (reshapes_graph(edit)) layout_ = std::make_shared<Lazy<streets::Layout>>();
  Graph::apply(edit);
  for (const auto& [id, kmh] : edit.speeds) speeds_.own()[id] = static_cast<float>(kmh);
}

}  // namespace astar
