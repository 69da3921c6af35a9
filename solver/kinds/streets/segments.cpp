#include "solver/kinds/streets/segments.h"

#include <cmath>
#include <ranges>

namespace astar::streets {

double distance_between(Point from, Point to, Coordinates coordinates) {
  if (coordinates == Coordinates::geographic) return great_circle(unit_vector(from), unit_vector(to));
  return std::sqrt(((from.x - to.x) * (from.x - to.x)) + ((from.y - to.y) * (from.y - to.y)));
}

ArcLine::ArcLine(const Graph& graph, const StreetPlan& plan, ArcId arc)
    : coordinates_(graph.coordinates()),
      tail_(graph.points()[graph.tail(arc)]),
      head_(graph.points()[graph.arc(arc).head]),
      bends_(plan.bends[arc]) {}

double ArcLine::length_after(std::size_t corner) const {
  return distance_between((*this)[corner], (*this)[corner + 1], coordinates_);
}

double ArcLine::length_to(std::size_t corner) const {
  double length = 0;
  for (std::size_t before = 0; before < corner; ++before) length += length_after(before);
  return length;
}

std::pair<std::size_t, double> ArcLine::locate(double share) const {
  if (bends_.empty() || share <= 0) return {0, share};
  if (share >= 1) return {bends_.size(), 1};
  double left = share * length_to(size() - 1);
  for (std::size_t corner = 0; corner + 1 < size(); ++corner) {
    const double length = length_after(corner);
    if (left < length) return {corner, left / length};
    left -= length;
  }
  return {bends_.size(), 1};
}

Point ArcLine::point_at(double share) const {
  const auto [corner, beyond] = locate(share);
  const Point from = (*this)[corner];
  const Point to = (*this)[corner + 1];
  if (beyond >= 1) return to;
  const double y = from.y + (beyond * (to.y - from.y));
  if (coordinates_ != Coordinates::geographic || std::abs(to.x - from.x) <= 180)
    return {from.x + (beyond * (to.x - from.x)), y};
  return {std::remainder(from.x + (beyond * std::remainder(to.x - from.x, 360)), 360), y};
}

void ArcLine::append(double from, double to, std::vector<Point>& line) const {
  const std::size_t last = locate(to).first;
  for (std::size_t corner = locate(from).first + 1; corner <= last; ++corner) line.push_back((*this)[corner]);
  line.push_back(point_at(to));
}

Segments::Segments(const Graph& graph, const StreetPlan& plan) {
  segments_.reserve(graph.arc_count());
  std::uint32_t way = 0;
  for (ArcId id = 0; id < graph.arc_count(); ++id) {
    while (plan.has_ways() && plan.ways[way].end <= id) ++way;
    const Arc arc = graph.arc(id);
    const std::size_t bends = plan.bends[id].size();
    const double length =
        bends == 0 ? graph.distance(arc.tail, arc.head) : ArcLine(graph, plan, id).length_to(bends + 1);
    segments_.push_back({arc.tail, arc.head, kNoArc, way, length});
  }
  pair_twins(graph, plan);
  number_spots(graph);
}

void Segments::pair_twins(const Graph& graph, const StreetPlan& plan) {
  // Each pair is also tried from its other end, so only one between two vast hubs can be missed.
  constexpr std::size_t kMostToTry = 256;
  for (ArcId id = 0; id < size(); ++id) {
    Segment& segment = segments_[id];
    if (segment.twin != kNoArc || graph.is_removed(id)) continue;
    const std::span<const OutArc> arcs = graph.arcs_from(segment.head);
    for (const OutArc& back : arcs.first(std::min(arcs.size(), kMostToTry))) {
      Segment& other = segments_[back.id];
      if (back.head != segment.tail || back.id == id || other.twin != kNoArc || other.way != segment.way ||
          !std::ranges::equal(plan.bends[id], std::views::reverse(plan.bends[back.id]))) {
        continue;
      }
      segment.twin = back.id;
      other.twin = id;
      break;
    }
  }
}

void Segments::number_spots(const Graph& graph) {
  const auto has_spots = [&](ArcId arc) { return main_of(arc) == arc && !graph.is_removed(arc); };
  double total = 1 / kMaxCost;
  for (ArcId arc = 0; arc < size(); ++arc) total += has_spots(arc) ? segments_[arc].length : 0;
  constexpr double kLastSpot = 4.29e9;  // short of kNoNode by more than rounding can add
  const double spare = kLastSpot - kFirstSpot - static_cast<double>(size());
  first_spots_.reserve(size() + 1);
  first_spots_.push_back(kFirstSpot);
  for (ArcId arc = 0; arc < size(); ++arc) {
    const NodeId count = has_spots(arc) ? 1 + static_cast<NodeId>(segments_[arc].length / total * spare) : 0;
    first_spots_.push_back(first_spots_.back() + count);
  }
}

bool Segments::has_spot(NodeId place) const {
  return is_spot(place) && place < first_spots_.back() && find(place).second > 0;
}

NodeId Segments::place_at(ArcId arc, double share) const {
  // Rounding must not put a point that is square with a junction just beside it.
  constexpr double kAtTheEnd = 1e-7;
  const auto [first, end] = spots_of(arc);
  const auto spot = static_cast<NodeId>(first + std::llround(share * (end - first)));
  if (spot == first || share < kAtTheEnd) return segments_[arc].tail;
  return spot >= end || share > 1 - kAtTheEnd ? segments_[arc].head : spot;
}

std::pair<ArcId, double> Segments::find(NodeId spot) const {
  const auto arc =
      static_cast<ArcId>(std::ranges::upper_bound(first_spots_, spot) - first_spots_.begin() - 1);
  return {arc, share_of(arc, spot)};
}

}  // namespace astar::streets
