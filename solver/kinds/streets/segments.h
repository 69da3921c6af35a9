#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "solver/kinds/graph/graph.h"
#include "solver/kinds/streets/street_plan.h"

namespace astar::streets {

// The NodeIds from here on stand for spots between nodes.
inline constexpr NodeId kFirstSpot = NodeId{1} << 27U;
static_assert(kFirstSpot >= kMaxGraphNodes);

inline bool is_spot(NodeId place) { return place >= kFirstSpot; }

// An arc as a piece of street.
struct Segment {
  NodeId tail;
  NodeId head;
  ArcId twin;         // the same piece the other way, or kNoArc
  std::uint32_t way;  // its place in the plan's ways, if it has any
  double length;      // along its bends: metres, or the graph's own unit
};

// The line of an arc: its tail, its bends and its head.
class ArcLine {
 public:
  ArcLine(const Graph& graph, const StreetPlan& plan, ArcId arc);

  std::size_t size() const { return bends_.size() + 2; }
  Point operator[](std::size_t corner) const {
    if (corner == 0) return tail_;
    return corner > bends_.size() ? head_ : bends_[corner - 1];
  }
  // From the tail.
  double length_to(std::size_t corner) const;
  double length_after(std::size_t corner) const;
  // A share is a part of the whole length, from the tail.
  Point point_at(double share) const;
  // Appends the points after one share, up to and with another.
  void append(double from, double to, std::vector<Point>& line) const;

 private:
  // The last corner at or before a share, and how far that is on to the next.
  std::pair<std::size_t, double> locate(double share) const;

  Coordinates coordinates_;
  Point tail_;
  Point head_;
  std::span<const Point> bends_;
};

double distance_between(Point from, Point to, Coordinates coordinates);

// The arcs of a street map, and the spots along them.
//
// The spare NodeIds are spread evenly over the whole length of the streets, so a spot is a number that any
// view or index can read without a table of its own. In a city they lie under a millimetre apart.
class Segments {
 public:
  Segments(const Graph& graph, const StreetPlan& plan);

  std::size_t size() const { return segments_.size(); }
  const Segment& operator[](ArcId arc) const { return segments_[arc]; }
  // Of an arc and its twin, the one that has the spots.
  ArcId main_of(ArcId arc) const { return std::min(arc, segments_[arc].twin); }
  // The spots of an arc and its twin are above the first of these, and below the second.
  std::pair<NodeId, NodeId> spots_of(ArcId arc) const {
    return {first_spots_[main_of(arc)], first_spots_[main_of(arc) + 1]};
  }

  bool has_spot(NodeId place) const;
  // The spot at this share of a main arc, or the node at either end.
  NodeId place_at(ArcId arc, double share) const;
  // A spot's main arc, and its share of that.
  std::pair<ArcId, double> find(NodeId spot) const;
  // How far along an arc a spot is that lies on it or on its twin.
  double share_of(ArcId arc, NodeId spot) const {
    const auto [first, end] = spots_of(arc);
    return static_cast<double>(arc == main_of(arc) ? spot - first : end - spot) / (end - first);
  }
  // Calls visit(arc, share) for each direction in which a spot's street runs.
  void for_each_side(NodeId spot, const auto& visit) const {
    const auto [arc, share] = find(spot);
    visit(arc, share);
    if (const ArcId twin = segments_[arc].twin; twin != kNoArc) visit(twin, share_of(twin, spot));
  }

  std::size_t bytes() const { return size() * (sizeof(Segment) + sizeof(NodeId)); }

 private:
  void pair_twins(const Graph& graph, const StreetPlan& plan);
  void number_spots(const Graph& graph);

  std::vector<Segment> segments_;
  std::vector<NodeId> first_spots_;  // by arc, and one more
};

}  // namespace astar::streets
