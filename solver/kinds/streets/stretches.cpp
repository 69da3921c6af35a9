// The streets that lie within a distance field, cut where its limit is reached.

#include <algorithm>
#include <tuple>

#include "solver/kinds/streets/street_states.h"

namespace astar::streets {
namespace {

// Part of a main arc, between two shares.
struct Cover {
  ArcId arc;
  double from;
  double to;
  double cost;
};

// So that each fits in a message.
void cut_last_if_long(std::vector<Stretch>& stretches) {
  constexpr std::size_t kMostPoints = 10'000;
  if (stretches.back().line.size() <= kMostPoints) return;
  const std::vector<Point> line = std::move(stretches.back().line);
  for (std::size_t first = 0; first + 1 < line.size(); first += kMostPoints - 1) {
    if (first > 0) stretches.push_back({stretches.back().way, stretches.back().name, stretches.back().cost});
    stretches.back().line.assign(&line[first], line.data() + std::min(first + kMostPoints, line.size()));
  }
}

class CoverList {
 public:
  CoverList(const StreetView& view, const SettledField& field) : view_(view), field_(field) {}

  // Covers an arc from a share that costs so much, for as far as the limit allows: onwards in a field from
  // its ends, and backwards in one to them.
  void add(ArcId arc, double share, double cost) {
    const double weight = view_.weight(arc);
    if (weight == kInfinity || !(cost < field_.max_cost)) return;
    const double span = weight == 0 ? 1 : (field_.max_cost - cost) / weight;
    const double other =
        std::clamp(field_.direction == Direction::from ? share + span : share - span, 0.0, 1.0);
    const auto [low, high] = std::minmax(share, other);
    const ArcId main = view_.segments().main_of(arc);
    covers_.push_back(main == arc ? Cover{main, low, high, cost} : Cover{main, 1 - high, 1 - low, cost});
  }

  // In order of arc, so that those of a way come in a row.
  std::vector<Stretch> join() {
    std::ranges::sort(covers_, {}, [](const Cover& cover) {
      return std::tuple(cover.arc, cover.from, cover.to, cover.cost);
    });
    const Streets& map = view_.streets();
    std::vector<Stretch> stretches;
    Cover last = {kNoArc, 0, 0, 0};
    for (auto next = covers_.begin(); next != covers_.end();) {
      Cover cover = *next;
      for (; next != covers_.end() && next->arc == cover.arc && next->from <= cover.to; ++next)
        cover = {cover.arc, cover.from, std::max(cover.to, next->to), std::min(cover.cost, next->cost)};
      const Segment& segment = view_.segments()[cover.arc];
      const ArcLine line = map.line_of(cover.arc);
      const bool goes_on = map.plan().has_ways() && last.to == 1 && cover.from == 0 &&
                           view_.segments()[last.arc].way == segment.way &&
                           view_.segments()[last.arc].head == segment.tail;
      if (!goes_on) {
        const Way way = map.plan().has_ways() ? map.plan().ways[segment.way] : Way();
        stretches.push_back({way.id, way.name, cover.cost, {line.point_at(cover.from)}});
      }
      line.append(cover.from, cover.to, stretches.back().line);
      stretches.back().cost = std::min(stretches.back().cost, cover.cost);
      cut_last_if_long(stretches);
      last = cover;
    }
    return stretches;
  }

 private:
  const StreetView& view_;
  const SettledField& field_;
  std::vector<Cover> covers_;
};

}  // namespace

std::vector<Stretch> StreetStates::stretches(const SettledField& field) const {
  CoverList covers(streets_, field);
  for (const Halt& each : halts_) {
    if (each.kind != Halt::Kind::standing) continue;
    segments_.for_each_side(each.spot, [&](ArcId arc, double share) { covers.add(arc, share, 0); });
  }
  std::vector<ArcId> arcs;
  for (const NodeId node : field.nodes) {
    if (field.direction == Direction::from) {
      for (const StateId state : turns_.states_at(node)) {
        const double cost = field.cost_of(state);
        for (const Turn& turn : turns_.from(state)) covers.add(turn.arc, 0, cost + turns_.cost_of(turn));
      }
    } else {
      arcs.clear();
      streets_.streets().arc_table().list_into(node, arcs);
      for (const ArcId arc : arcs) covers.add(arc, 1, field.cost_of(turns_.first_after(arc)));
    }
  }
  return covers.join();
}

}  // namespace astar::streets
