#include "solver/kinds/streets/spot_finder.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "solver/kinds/streets/scraps.h"

namespace astar::streets {
namespace {

constexpr std::size_t kPiecesPerLeaf = 8;
// How much further than a scrap the real network may be, in metres.
constexpr double kDetourPastScrap = 500;

}  // namespace

struct SpotFinder::Hunt {
  Position centre;
  const Test& test;
  bool takes_scraps = true;
  double squared = kInfinity;  // the distance to beat
  const Piece* piece = nullptr;
  NodeId place = kNoNode;
};

SpotFinder::SpotFinder(const Graph& graph, const StreetPlan& plan, const Segments& segments,
                       const TurnGraph& turns)
    : segments_(segments), geographic_(graph.coordinates() == Coordinates::geographic) {
  const std::vector<bool> scraps = find_scraps(segments, turns, graph.node_count());
  pieces_.reserve(segments.size() + plan.bends.items.size());
  for (ArcId arc = 0; arc < segments.size(); ++arc) {
    const Segment& segment = segments[arc];
    if (segments.main_of(arc) != arc || graph.is_removed(arc)) continue;
    if (plan.has_ways() && (plan.ways[segment.way].traits & Way::kFerry) != 0) continue;
    const ArcLine line(graph, plan, arc);
    double first = 0;
    for (std::size_t corner = 1; corner < line.size(); ++corner) {
      const bool is_last = corner + 1 == line.size();
      const double last =
          is_last ? 1 : first + (line.length_after(corner - 1) / (segment.length + (1 / kMaxCost)));
      pieces_.push_back(
          {position_of(line[corner - 1]), position_of(line[corner]), first, last, arc, scraps[arc]});
      first = last;
    }
  }
  boxes_.resize(2 * std::bit_ceil((pieces_.size() / kPiecesPerLeaf) + 1));
  if (!pieces_.empty()) arrange(1, pieces_);
}

SpotFinder::Position SpotFinder::position_of(Point point) const {
  if (!geographic_) return {point.x, point.y, 0};
  Position position = unit_vector(point);
  for (double& part : position) part *= ASTAR_PLUGIN_EARTH_RADIUS;
  return position;
}

void SpotFinder::arrange(std::size_t box, std::span<Piece> pieces) {
  auto& [low, high] = boxes_[box] = {pieces[0].from, pieces[0].from};
  for (const Piece& piece : pieces) {
    for (int axis = 0; axis < 3; ++axis) {
      low[axis] = std::min({low[axis], piece.from[axis], piece.to[axis]});
      high[axis] = std::max({high[axis], piece.from[axis], piece.to[axis]});
    }
  }
  if (pieces.size() <= kPiecesPerLeaf) return;
  const int axis = std::ranges::max({0, 1, 2}, {},
                                    [&](int each) { return boxes_[box].high[each] - boxes_[box].low[each]; });
  std::ranges::nth_element(pieces, pieces.begin() + (std::ssize(pieces) / 2), {},
                           [axis](const Piece& piece) { return piece.from[axis] + piece.to[axis]; });
  arrange(2 * box, pieces.first(pieces.size() / 2));
  arrange((2 * box) + 1, pieces.subspan(pieces.size() / 2));
}

double SpotFinder::Box::squared_gap(const Position& centre) const {
  double squared = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const double gap = std::max(std::max(low[axis] - centre[axis], centre[axis] - high[axis]), 0.0);
    squared += gap * gap;
  }
  return squared;
}

void SpotFinder::try_piece(const Piece& piece, Hunt& hunt) const {
  double along = 0;
  double whole = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const double step = piece.to[axis] - piece.from[axis];
    along += step * (hunt.centre[axis] - piece.from[axis]);
    whole += step * step;
  }
  const double share = along <= 0 ? 0 : std::min(along / whole, 1.0);
  double squared = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const double foot = ((1 - share) * piece.from[axis]) + (share * piece.to[axis]);
    squared += (foot - hunt.centre[axis]) * (foot - hunt.centre[axis]);
  }
  if (squared > hunt.squared || (piece.is_scrap && !hunt.takes_scraps)) return;
  // The order of the pieces differs between standard libraries, so it must not settle a tie.
  const NodeId place = segments_.place_at(piece.arc, piece.first + (share * (piece.last - piece.first)));
  if (squared == hunt.squared && hunt.piece != nullptr &&
      std::pair(piece.is_scrap, place) >= std::pair(hunt.piece->is_scrap, hunt.place)) {
    return;
  }
  if (!hunt.test(piece.arc, place)) return;
  hunt.squared = squared;
  hunt.piece = &piece;
  hunt.place = place;
}

void SpotFinder::walk(std::size_t box, std::span<const Piece> pieces, Hunt& hunt) const {
  if (pieces.size() <= kPiecesPerLeaf) {
    for (const Piece& piece : pieces) try_piece(piece, hunt);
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

std::optional<NodeId> SpotFinder::nearest(Point point, double radius, const Test& test) const {
  Hunt any{position_of(point), test};
  walk(1, pieces_, any);
  if (any.piece == nullptr) return std::nullopt;
  if (!any.piece->is_scrap) return any.place;
  const double reach = std::min(radius, std::sqrt(any.squared) + kDetourPastScrap);
  Hunt real{any.centre, test, false, reach * reach};
  walk(1, pieces_, real);
  return real.piece != nullptr ? real.place : any.place;
}

}  // namespace astar::streets
