#include "solver/kinds/streets/streets.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "solver/fail.h"

namespace astar {
namespace {

double flat_gap(Point from, Point to) { return streets::distance_between(from, to, Coordinates::planar); }

// Turns a line to run from `tail` to `head`, and drops its ends where they are those. False if it does not
// fit.
bool trim_to_bends(std::vector<Point>& line, Point tail, Point head) {
  if (line.size() < 2) return false;
  const auto misfit = [&] { return flat_gap(line.front(), tail) + flat_gap(line.back(), head); };
  if (flat_gap(line.back(), tail) + flat_gap(line.front(), head) < misfit()) std::ranges::reverse(line);
  double length = 0;
  for (std::size_t i = 1; i < line.size(); ++i) length += flat_gap(line[i - 1], line[i]);
  if (!(misfit() <= length)) return false;
  if (line.back() == head) line.pop_back();
  if (line.front() == tail) line.erase(line.begin());
  return true;
}

}  // namespace

AnyMap with_shapes(Graph graph, const ArcShapes& lines) {
  if (graph.coordinates() == Coordinates::none) return graph;
  StreetPlan plan;
  bool has_any = false;
  std::vector<Point> line;
  for (ArcId id = 0; id < graph.arc_count(); ++id) {
    line.assign(lines[id].begin(), lines[id].end());
    const bool fits = trim_to_bends(line, graph.position(graph.tail(id)), graph.position(graph.arc(id).head));
    plan.bends.add(std::span(line).first(fits ? line.size() : 0));
    has_any |= fits;
  }
  if (!has_any) return graph;
  return Streets(std::move(graph), std::move(plan));
}

Streets::Streets(Graph graph, StreetPlan plan) : Graph(std::move(graph)), speeds_(plan.usual_speeds) {
  adopt(std::move(plan));
}

Streets::Streets(Graph graph, std::string_view packed_plan) : Graph(std::move(graph)) {
  adopt(unpack_plan(packed_plan, speeds_.own()));
}

void Streets::adopt(StreetPlan plan) {
  plan.check(*this);
  if (speeds_->size() != plan.usual_speeds.size() || !std::ranges::all_of(*speeds_, is_speed))
    reject("the speeds of the map's streets are damaged");
  plan_ = std::make_shared<StreetPlan>(std::move(plan));
  layout();  // which may be past its limit
}

const streets::Layout& Streets::layout() const {
  return layout_->get([this] { return std::make_shared<streets::Layout>(*this, plan()); });
}

const streets::SpotFinder& Streets::finder() const {
  return layout().finder.get([this] { return std::make_shared<streets::SpotFinder>(*this); });
}

double Streets::seconds_along(ArcId id) const {
  return weight_of(layout().segments[id].length, (*speeds_)[id], Metric::time);
}

Point Streets::position(NodeId place) const {
  if (!streets::is_spot(place)) return Graph::position(place);
  const auto [id, share] = layout().segments.find(place);
  return line_of(id).point_at(share);
}

double Streets::remoteness(NodeId from, NodeId to) const {
  if (!streets::is_spot(std::max(from, to))) return distance(from, to);
  return streets::distance_between(position(from), position(to), coordinates());
}

NodeId Streets::node_near(NodeId place) const {
  if (!streets::is_spot(place)) return place;
  const auto [id, share] = layout().segments.find(place);
  return share <= 0.5 ? tail(id) : arc(id).head;
}

void Streets::for_each_approach(NodeId spot, const ArcVisitor& visit) const {
  layout().segments.for_each_side(spot, [&](ArcId id, double share) {
    if (weight(id) != kInfinity) visit(tail(id), share * weight(id));
  });
}

std::size_t Streets::bytes() const {
  std::size_t total = Graph::bytes() + plan().bytes() + (speeds_->size() * sizeof(float));
  if (const streets::Layout* made = layout_->if_built()) {
    total += made->segments.bytes() + made->turns.bytes();
    if (const streets::SpotFinder* tree = made->finder.if_built()) total += tree->bytes();
  }
  return total;
}

}  // namespace astar
