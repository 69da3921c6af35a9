#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "solver/kinds/grid/angles/angle_index.h"
#include "solver/kinds/grid/angles/angle_view.h"

namespace astar::angles {

// The search loop's Target among corners. It estimates by the straight line unless the query has a heuristic.
// That knows only cells, so its promise is kept by lowering what it says.
class Guide {
 public:
  // With more, the straight line leads to the box around them, and landmarks are not used.
  static constexpr std::size_t kFewGoals = 16;

  // An index may be given for its landmarks.
  Guide(const AngleView& view, const MapTarget& target, const AngleIndex* index)
      : view_(view), target_(target), index_(index) {}

  // Returns the rules with the promise that the estimates keep.
  Rules begin(Rules rules);

  static bool may_be_goal(NodeId node) { return AngleView::is_end(node); }
  bool is_goal(NodeId node) const { return target_.is_goal(node); }
  void estimate(const NodeId* nodes, std::size_t count, double* estimates) {
    if (source_ != Source::straight_line) return ask_heuristic(nodes, count, estimates);
    for (std::size_t i = 0; i < count; ++i) estimates[i] = straight_line(view_.point_of(nodes[i]));
    if (index_ != nullptr) raise_by_landmarks(nodes, count, estimates);
  }
  std::string_view heuristic_name() const { return target_.heuristic_name(); }
  std::string describe(NodeId node) const { return target_.describe(view_.map_node(node)); }
  std::uint64_t identify(NodeId node) const { return view_.map_node(node); }

 private:
  enum class Source : std::uint8_t { straight_line, plugin, callback };

  double straight_line(Point from) const {
    return goals_.size() == 1 ? distance(from, goals_[0]) : to_several_goals(from);
  }
  double to_several_goals(Point from) const;
  void aim_landmarks();
  void raise_by_landmarks(const NodeId* nodes, std::size_t count, double* estimates) const;
  void ask_heuristic(const NodeId* nodes, std::size_t count, double* estimates);

  const AngleView& view_;
  const MapTarget& target_;
  const AngleIndex* index_;
  // By landmark: the least and the most that it can cost to a goal. In doubles, the bounds stay consistent.
  std::array<double, indexing::LegLandmarks::kCount> nearest_{};
  std::array<double, indexing::LegLandmarks::kCount> farthest_{};
  Source source_ = Source::straight_line;
  bool has_promise_ = true;
  std::vector<Point> goals_;
  Point least_;  // of the goals' coordinates
  Point most_;
  double slack_ = 0;  // the furthest that a goal is from the point that stands for it in a plugin
  std::vector<NodeId> asked_;
};

}  // namespace astar::angles
