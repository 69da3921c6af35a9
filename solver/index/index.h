#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "solver/index/changes.h"
#include "solver/index/hub_labels.h"
#include "solver/map/map.h"
#include "solver/map/path.h"

namespace astar {

struct PluginState;

// A hierarchy over a map under one move rule. Each kind of map derives its own, which says how nodes join the
// hierarchy's network and how edits change that. It keeps no reference to the map. Any thread may call the
// const functions.
class Index {
 public:
  // The queries that are expected before the next edit, and what one takes without the index.
  struct Outlook {
    double queries = 0;
    double search_effort = 0;
  };

  virtual ~Index() = default;
  virtual std::unique_ptr<Index> clone() const = 0;

  // Without a hierarchy, its queries are searches, which the map's view makes.
  const indexing::Hierarchy* hierarchy() const { return hierarchy_ ? &*hierarchy_ : nullptr; }
  const indexing::HubLabels* labels() const { return labels_.get(); }
  std::size_t bytes() const {
    return (hierarchy_ ? hierarchy_->bytes() : 0) + (labels_ ? labels_->bytes() : 0) + own_bytes();
  }

  // The index of last resort has no network of vertices and links. It may have a heuristic's state instead.
  virtual bool has_network() const { return true; }
  virtual std::shared_ptr<const PluginState> heuristic() const { return nullptr; }

  // For a map whose open nodes are all vertices.
  virtual indexing::Vertex vertex_of(NodeId node) const { return node; }
  // Replaces `terminals` with the vertices that an open node's paths begin or end at.
  virtual void connect(NodeId /*node*/, std::vector<indexing::Terminal>& terminals) const {
    terminals.clear();
  }
  // The same for a goal, where that differs from a start.
  virtual void connect_goal(NodeId node, std::vector<indexing::Terminal>& terminals) const {
    connect(node, terminals);
  }
  // The cost of a way between two open nodes that passes no vertex, or kInfinity if there is none below
  // `bound`.
  virtual double direct_cost(NodeId start, NodeId goal, double /*bound*/) const {
    return start == goal ? 0 : kInfinity;
  }
  virtual void lower_to_direct_costs(NodeId start, std::span<const NodeId> goals,
                                     std::span<double> costs) const {
    for (std::size_t i = 0; i < goals.size(); ++i)
      costs[i] = std::min(costs[i], direct_cost(start, goals[i], costs[i]));
  }
  // Whether no other way can beat a direct one.
  virtual bool is_direct_best() const { return true; }
  // Writes the route by way of a first vertex and the steps from there, or the direct one if that is kNone.
  virtual void write_route(NodeId start, indexing::Vertex /*first*/,
                           std::span<const indexing::Step> /*steps*/, NodeId /*goal*/, double /*cost*/,
                           Path& route) const {
    route = {{start}};
  }

  // Becomes the index of the map as it is now. Returns false, and is of no more use, if that has changed too
  // much.
  [[nodiscard]] virtual bool follow(const Map& map, const Changes& changes, const Outlook& outlook) = 0;
  // About how long these take, in expansions of A* on a grid.
  virtual std::uint64_t effort_to_look_up() const {
    constexpr std::uint64_t kGainFromLabels = 4;
    return hierarchy_ ? hierarchy_->effort_to_query() / (labels_ ? kGainFromLabels : 1) : 0;
  }
  virtual std::uint64_t effort_to_follow(const Changes& changes) const = 0;
  virtual double effort_to_search(const Map& map) const = 0;
  // Whether, for a map that has been edited, a new index would be smaller or quicker than this one followed.
  virtual bool is_worn_by(const Map& map) const = 0;
  // Whether it was made in haste from a kept order, so that a new one would be quicker even without an edit.
  bool lacks_tables() const { return lacks_tables_; }
  void note_lack_of_tables() { lacks_tables_ = true; }

 protected:
  Index() = default;
  Index(const Index&) = default;
  virtual std::size_t own_bytes() const = 0;

  std::optional<indexing::Hierarchy> hierarchy_;
  std::shared_ptr<const indexing::HubLabels> labels_;  // until the first edit

 private:
  bool lacks_tables_ = false;
};

}  // namespace astar
