#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "solver/query/query.h"
#include "solver/revision/derived.h"
#include "solver/revision/revision.h"
#include "solver/space/avoided.h"

namespace astar {

// Throws unless an option is zero or more.
void check_not_negative(std::string_view option, double value);

// The node that stands for a place.
struct Match {
  NodeId node;
  std::optional<double>
      distance;  // from the place, in the caller's units, unless the place is the node itself
};

// A revision as one agent finds it: a validated Travel, in the map's own units.
class Setting {
 public:
  Setting(Snapshot revision, const Travel& travel);

  const Revision& revision() const { return *revision_; }
  const Map& map() const { return revision_->map(); }
  // Null on a graph. Open where the agent fits.
  const Grid* grid() const { return grid_; }
  Ground& ground() const { return *ground_; }
  Moves moves() const { return moves_; }
  const Avoided& avoided() const { return avoided_; }
  // Whether the agent is wider than a point.
  bool has_body() const { return has_body_; }
  // Whether the agent fits wherever the map is open, as an index assumes.
  bool is_on_own_ground() const { return body_ground_ == nullptr; }
  // The caller's costs and distances are the map's times this.
  double unit() const { return unit_; }
  double max_cost() const { return max_cost_; }

  // An end of a query. If it is blocked, `snap` moves it to the nearest usable node, where there is one.
  Match match(const Place& place, std::string_view role) const;
  bool is_usable(NodeId node) const {
    return (grid_ == nullptr || grid_->is_open(node)) && (avoided_.empty() || !avoided_.contains(node));
  }
  bool has_usable_node_within(NodeId centre, double radius) const;
  // For usable nodes. False is certain; true is not.
  bool may_reach(NodeId from, NodeId to);
  // Grids only.
  const Components& components();
  void note_futile_search(double micros);
  // Ranks nodes as their straight-line distance does.
  double remoteness(NodeId from, NodeId to) const;
  // Throws for a graph without coordinates.
  void need_geometry(std::string_view option) const;

 private:
  void choose_ground(const Travel& travel);
  void avoid(NodeId node);
  Match locate(const Place& place, std::string_view role) const;
  Match match_point(Point point, std::string_view role) const;

  Snapshot revision_;
  Moves moves_;
  bool world_;
  bool has_body_;
  double unit_ = 1;
  double snap_ = 0;
  double max_cost_ = kInfinity;
  std::shared_ptr<Ground> body_ground_;
  Ground* ground_ = nullptr;
  const Grid* grid_ = nullptr;
  std::shared_ptr<const Components> components_;
  Avoided avoided_;
  std::vector<NodeId> avoided_places_;  // in order, and not widened by the body; for `snap`
};

}  // namespace astar
