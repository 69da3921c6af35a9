#include "solver/kinds/streets/spot_finder.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "solver/kinds/streets/scraps.h"
#include "solver/kinds/streets/streets.h"

namespace astar::streets {
namespace {

using Position = SpotFinder::Position;

constexpr std::size_t kPiecesPerLeaf = 12;
// How much further than a scrap the real network may be, in metres.
constexpr double kDetourPastScrap = 500;

Position in_metres(const UnitVector& direction) {
  constexpr double kRadius = ASTAR_PLUGIN_EARTH_RADIUS;
  return {direction[0] * kRadius, direction[1] * kRadius, direction[2] * kRadius};
}

Position position_of(Point point, Coordinates coordinates) {
  return coordinates == Coordinates::geographic ? in_metres(unit_vector(point))
                                                : Position{point.x, point.y, 0};
}

std::array<Position, 2> ends_of(const Streets& map, const Segments& segments, ArcId arc, std::size_t corner) {
  if (map.coordinates() == Coordinates::geographic && map.plan().bends[arc].empty())
    return {in_metres(map.unit_vectors()[segments[arc].tail]),
            in_metres(map.unit_vectors()[segments[arc].head])};
  const ArcLine line = map.line_of(arc);
  return {position_of(line[corner], map.coordinates()), position_of(line[corner + 1], map.coordinates())};
}

}  // namespace

struct SpotFinder::PlacedPiece {
  Piece piece;
  std::array<float, 3> middle;  // only to share the pieces out
};

struct SpotFinder::Hunt {
  void try_piece(const Piece& tried) {
    if (tried.is_scrap && !takes_scraps) return;
    const auto [from, to] = ends_of(map, segments, tried.arc, tried.corner);
    double along = 0;
    double whole = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const double step = to[axis] - from[axis];
      along += step * (centre[axis] - from[axis]);
      whole += step * step;
    }
    const double share = along <= 0 ? 0 : std::min(along / whole, 1.0);
    double gap = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const double foot = ((1 - share) * from[axis]) + (share * to[axis]);
      gap += (foot - centre[axis]) * (foot - centre[axis]);
    }
    if (gap > squared) return;
    const NodeId found = segments.place_at(tried.arc, share_of_arc(tried, share));
    // The order of the pieces differs between standard libraries, so it must not settle a tie.
    if (gap == squared && piece != nullptr &&
        (tried.is_scrap == piece->is_scrap ? found >= place : tried.is_scrap))
      return;
    if (!test(tried.arc, found)) return;
    squared = gap;
    piece = &tried;
    place = found;
  }

  double share_of_arc(const Piece& of, double share) const {
    if (map.plan().bends[of.arc].empty()) return share;
    const ArcLine line = map.line_of(of.arc);
    return (line.length_to(of.corner) + (share * line.length_after(of.corner))) /
           (segments[of.arc].length + (1 / kMaxCost));
  }

  const Streets& map;
  const Segments& segments;
  Position centre;
  const Test& test;
  bool takes_scraps = true;
  double squared = kInfinity;  // the distance to beat
  const Piece* piece = nullptr;
  NodeId place = kNoNode;
};

SpotFinder::SpotFinder(const Streets& map) {
  const Segments& segments = map.layout().segments;
  const StreetPlan& plan = map.plan();
  const std::vector<bool> scraps = find_scraps(segments, map.layout().turns, map.node_count());
  std::vector<PlacedPiece> placed;
  placed.reserve(segments.size() + plan.bends.items.size());
  for (ArcId arc = 0; arc < segments.size(); ++arc) {
    if (segments.main_of(arc) != arc || map.is_removed(arc)) continue;
    if (plan.has_ways() && (plan.ways[segments[arc].way].traits & Way::kFerry) != 0) continue;
    for (std::uint32_t corner = 0; corner <= plan.bends[arc].size(); ++corner) {
      const auto [from, to] = ends_of(map, segments, arc, corner);
      PlacedPiece& added = placed.emplace_back(PlacedPiece{{arc, corner, scraps[arc]}});
      constexpr double kMost = 1e38;  // that a float can hold
      for (int axis = 0; axis < 3; ++axis)
        added.middle[axis] = static_cast<float>(std::clamp((from[axis] + to[axis]) / 2, -kMost, kMost));
    }
  }
  pieces_.reserve(placed.size());
  boxes_.resize(2 * std::bit_ceil((placed.size() / kPiecesPerLeaf) + 1));
  arrange(map, 1, placed);
}

void SpotFinder::arrange(const Streets& map, std::size_t box, std::span<PlacedPiece> pieces) {
  if (pieces.size() <= kPiecesPerLeaf) {
    const Segments& segments = map.layout().segments;
    for (const auto& [piece, middle] : pieces) {
      pieces_.push_back(piece);
      for (const Position& end : ends_of(map, segments, piece.arc, piece.corner)) boxes_[box].take_in(end);
    }
    return;
  }
  Box middles;
  for (const auto& [piece, middle] : pieces) middles.take_in({middle[0], middle[1], middle[2]});
  const int axis =
      std::ranges::max({0, 1, 2}, {}, [&](int each) { return middles.high[each] - middles.low[each]; });
  std::ranges::nth_element(pieces, pieces.begin() + (std::ssize(pieces) / 2), {},
                           [axis](const PlacedPiece& each) { return each.middle[axis]; });
  arrange(map, 2 * box, pieces.first(pieces.size() / 2));
  arrange(map, (2 * box) + 1, pieces.subspan(pieces.size() / 2));
  boxes_[box] = boxes_[2 * box];
  boxes_[box].take_in(boxes_[(2 * box) + 1].low);
  boxes_[box].take_in(boxes_[(2 * box) + 1].high);
}

void SpotFinder::Box::take_in(const Position& position) {
  for (int axis = 0; axis < 3; ++axis) {
    low[axis] = std::min(low[axis], position[axis]);
    high[axis] = std::max(high[axis], position[axis]);
  }
}

double SpotFinder::Box::squared_gap(const Position& centre) const {
  double squared = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const double gap = std::max(std::max(low[axis] - centre[axis], centre[axis] - high[axis]), 0.0);
    squared += gap * gap;
  }
  return squared;
}

void SpotFinder::walk(std::size_t box, std::span<const Piece> pieces, Hunt& hunt) const {
  if (pieces.size() <= kPiecesPerLeaf) {
    for (const Piece& piece : pieces) hunt.try_piece(piece);
    return;
  }
  const std::array halves = {pieces.first(pieces.size() / 2), pieces.subspan(pieces.size() / 2)};
  const std::array gaps = {boxes_[2 * box].squared_gap(hunt.centre),
                           boxes_[(2 * box) + 1].squared_gap(hunt.centre)};
  const std::size_t nearer = gaps[1] < gaps[0] ? 1 : 0;
  for (const std::size_t half : {nearer, 1 - nearer}) {
    if (gaps[half] <= hunt.squared) walk((2 * box) + half, halves[half], hunt);
  }
}

std::optional<NodeId> SpotFinder::nearest(const Streets& map, Point point, double radius,
                                          const Test& test) const {
  Hunt any{map, map.layout().segments, position_of(point, map.coordinates()), test};
  walk(1, pieces_, any);
  if (any.piece == nullptr) return std::nullopt;
  if (!any.piece->is_scrap) return any.place;
  const double reach = std::min(radius, std::sqrt(any.squared) + kDetourPastScrap);
  Hunt real{map, any.segments, any.centre, test, false, reach * reach};
  walk(1, pieces_, real);
  return real.piece != nullptr ? real.place : any.place;
}

}  // namespace astar::streets
