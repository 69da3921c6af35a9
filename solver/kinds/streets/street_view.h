#pragma once

#include "solver/kinds/streets/streets.h"
#include "solver/method/map_view.h"

namespace astar::streets {

// A route here has its two ends as its nodes, either of which may be a spot, and every arc that it takes. Of
// the first and the last it takes only the part after or before a spot.
class StreetView final : public MapView {
 public:
  StreetView(const Streets& map, const Travel& travel);

  const Streets& streets() const { return map_; }
  const Segments& segments() const { return layout_.segments; }
  const TurnGraph& turns() const { return layout_.turns; }
  // kInfinity if the arc is closed, or has a spot that is avoided.
  double weight(ArcId arc) const { return avoids_arc(arc) ? kInfinity : map_.weight(arc); }
  bool avoids(NodeId node) const { return is_avoided(node); }

  Match match(const Place& place, std::string_view role) const override;
  bool is_usable(NodeId place) const override;
  std::vector<NodeId> entrances(NodeId start, NodeId goal, double radius) const override;
  bool has_usable_node_within(NodeId goal, double radius) const override;

  std::unique_ptr<Engine> make_engine(const Engine::Parts& parts) const override;
  std::unique_ptr<StateGraph> make_state_graph() const override;
  std::uint64_t effort_per_expansion() const override { return 5; }
  std::unique_ptr<Method> make_guided_search(QueryContext& query, const Index& index,
                                             Cursor* cursor) const override;
  bool allows(const Path& route) const override;

  double write_path(Path& route, std::optional<double> cost, PathForm form, Path& path) const override;

 private:
  bool avoids_arc(ArcId arc) const {
    return !avoided_.empty() && avoided_.contains(segments().spots_of(arc).first);
  }
  bool is_open_street(ArcId arc) const;
  // The nearest spot that passes the test. It throws if that is too far away.
  Match locate(const Place& place, std::string_view role, const SpotFinder::Test& test) const;
  Match match_at(Point point, NodeId place) const;

  const Streets& map_;
  const Layout& layout_;
};

}  // namespace astar::streets
