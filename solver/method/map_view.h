#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "solver/method/options.h"
#include "solver/search/avoided.h"
#include "solver/search/engine.h"

namespace astar {

class Cursor;
class Method;
class StateGraph;
struct QueryContext;

// The node that stands for a place.
struct Match {
  NodeId node;
  std::optional<double>
      distance;  // from the place, in the caller's units, unless the place is the node itself
  // On a map with spots, where that is and the node that is nearest along its arc.
  struct Spot {
    Point point;
    NodeId nearest;
  };
  std::optional<Spot> spot;
};

// A map as one agent finds it: with its shape, its move rule and what it avoids. Each kind of map has its
// own, whose constructor refuses the options that the kind cannot honour. Distances are in the map's own
// units.
class MapView {
 public:
  MapView(const MapView&) = delete;
  MapView& operator=(const MapView&) = delete;
  virtual ~MapView() = default;

  const Map& map() const { return map_; }
  Moves moves() const { return moves_; }
  const Avoided& avoided() const { return avoided_; }
  // The caller's costs and distances are the map's times this.
  double unit() const { return unit_; }
  double max_cost() const { return max_cost_; }
  // Throws for a map without coordinates.
  void need_coordinates(std::string_view option) const;
  // Throws for a way of searching that the view cannot honour.
  virtual void check(const Options& /*options*/) const {}
  // False if the agent may have ways that the view does not know of.
  virtual bool is_exact() const { return true; }

  // Whether its NodeIds mean nothing to the map, to an index or to another view. Such a view estimates by
  // itself unless the query has a heuristic. Callers and heuristics are shown the nearest of the map's nodes.
  virtual bool has_own_nodes() const { return false; }
  virtual NodeId map_node(NodeId node) const { return node; }
  // Comes before a query's places are matched. The nodes of earlier ones are no longer needed.
  virtual void forget_places() {}

  // An end of a query. If it is blocked, `snap` moves it to the nearest usable node, where there is one.
  virtual Match match(const Place& place, std::string_view role) const = 0;
  virtual bool is_usable(NodeId node) const = 0;
  // For `within`: the nodes near a goal that a path from `start` could come to first, usable or not.
  virtual std::vector<NodeId> entrances(NodeId start, NodeId goal, double radius) const = 0;
  virtual bool has_usable_node_within(NodeId goal, double radius) const = 0;

  // A* over the map's arcs.
  virtual std::unique_ptr<Engine> make_engine(const Engine::Parts& parts) const = 0;
  // How long one of its expansions takes, in those on a grid, whose labels lie close together.
  virtual std::uint64_t effort_per_expansion() const { return 1; }
  // A guess at what a search without an index takes, in the same expansions.
  virtual double effort_between(NodeId /*start*/, NodeId /*goal*/) const { return kInfinity; }
  // Its moves, for after every place has been matched. Null where paths do not go from node to node.
  virtual std::unique_ptr<StateGraph> make_state_graph() const;
  // A method that only this kind of map has, or null.
  virtual std::unique_ptr<Method> make_own_method(QueryContext& query) const;
  // A quicker A* that only this kind of map has, or null. It has no obstacle where it is worth trying.
  virtual std::unique_ptr<Method> make_quick_search(QueryContext& query) const;
  // A search that the index makes quick, for queries that its hierarchy cannot answer. The cursor is null if
  // it has no hierarchy.
  virtual std::unique_ptr<Method> make_guided_search(QueryContext& query, const Index& index,
                                                     Cursor* cursor) const = 0;
  // As Cursor::find.
  virtual double look_up(Cursor& cursor, NodeId start, NodeId goal, Path* route) const;
  // Whether the agent fits wherever the map is open, as an index assumes.
  virtual bool fits_everywhere() const { return true; }
  // What keeps the index from answering by itself, if that or anything avoided does.
  virtual std::string_view index_obstacle() const { return "avoid, agent_size or radius"; }
  // Makes a heuristic that has just begun a search hold with the map's links.
  virtual void allow_for_links(Estimator& /*estimator*/) {}
  // Whether a route that was found without regard to the avoided nodes keeps clear of them.
  virtual bool allows(const Path& route) const = 0;

  // Writes a method's route, which it may use up, as the path that a caller gets. Returns the cost, which it
  // adds up step by step unless it is given.
  virtual double write_path(Path& route, std::optional<double> cost, PathForm form, Path& path) const = 0;
  // May change a route for one that costs the same and turns less.
  virtual void straighten(Path& /*route*/) const {}
  virtual bool can_smooth() const { return false; }
  // Straightens a full path, and returns its new cost.
  virtual double smooth(Path& /*path*/, double cost) const { return cost; }

  // The rest is for a map that knows its connected components. They may be out of date after an edit, so no
  // path may depend on what they say.

  // For usable nodes. False is certain; true is not.
  virtual bool may_reach(NodeId /*from*/, NodeId /*to*/) { return true; }
  // Reports a search that ran out of nodes although `may_reach` was true.
  virtual void note_futile_search(std::uint64_t /*expansions*/) {}
  // For partial paths: the least remoteness from any goal of a node that the start may reach, if that is
  // quickly found; and all the usable nodes at such a remoteness.
  virtual std::optional<double> least_remoteness(NodeId /*start*/, std::span<const NodeId> /*goals*/) {
    return std::nullopt;
  }
  virtual std::vector<NodeId> nodes_at(double /*remoteness*/, std::span<const NodeId> /*goals*/) const {
    return {};
  }

 protected:
  MapView(const Map& map, const Travel& travel, double unit);

  // Throws if the places to avoid, each of which blocks this many nodes, are past the limit.
  static void check_avoided_count(const Travel& travel, std::size_t nodes_each);
  // For the kinds of map that are not square grids.
  void refuse_square_options(const Travel& travel) const;
  bool is_avoided(NodeId node) const { return !avoided_.empty() && avoided_.contains(node); }
  // Whether a place is a position in the world, and not one of the map's own.
  bool is_in_world(const Place& place) const { return world_ && !std::holds_alternative<NodeId>(place); }
  double snap() const { return snap_; }

  Avoided avoided_;

 private:
  const Map& map_;
  Moves moves_;
  bool world_;
  double unit_;
  double snap_;
  double max_cost_;
};

}  // namespace astar
