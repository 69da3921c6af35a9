#pragma once

#include <astar_plugin.h>

#include <concepts>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/map/coordinates.h"
#include "solver/map/edit.h"
#include "solver/map/moves.h"
#include "solver/map/node_names.h"
#include "solver/map/place.h"

namespace astar {

class AnyMap;
class Index;
class MapView;
class Pricing;
struct Travel;
namespace indexing {
struct IndexBuilder;
}

// What every kind of map can do. The kinds are in solver/kinds. Any thread may call the const functions.
class Map {
 public:
  using ArcVisitor = std::function<void(NodeId head, double cost)>;

  virtual ~Map() = default;
  virtual std::unique_ptr<Map> clone() const = 0;
  // For messages, such as "grid".
  virtual std::string_view kind_name() const = 0;
  // What the source of its data asks to have shown with every answer, if anything.
  virtual std::string_view credit() const { return {}; }
  // Null for any other kind. Only code that reads, writes or draws a map's content should ask.
  template <class Kind>
  const Kind* as() const {
    return dynamic_cast<const Kind*>(this);
  }

  // Nodes, with those that are not open: walls, and nodes that edits have removed. NodeIds may have gaps, so
  // tables use indexes, which run from 0 to node_count() - 1.
  virtual std::size_t node_count() const = 0;
  virtual std::size_t index_of(NodeId node) const { return node; }
  virtual NodeId node_at(std::size_t index) const { return static_cast<NodeId>(index); }
  // The sides of an array that has the nodes in order of index, the slowest first.
  virtual std::vector<std::size_t> array_shape() const { return {node_count()}; }
  virtual bool has_node(NodeId node) const { return node < node_count(); }
  virtual bool is_open(NodeId /*node*/) const { return true; }
  // Null where nodes go by their positions.
  virtual const NodeNames* node_names() const { return nullptr; }
  // A node as a user would type it.
  virtual std::string describe(NodeId node) const = 0;
  // An error calls the place `role`, such as "start".
  virtual NodeId locate(const Place& place, std::string_view role) const = 0;

  // Geometry, in the map's own units. `position` and `remoteness` need coordinates.
  virtual Coordinates coordinates() const = 0;
  // As a caller gives it: a cell's column and row, or a node's coordinates. With depth, `centre` adds the z.
  virtual Point position(NodeId node) const = 0;
  virtual bool has_depth() const { return false; }
  // Where a node lies in a space whose straight lines rank as `remoteness` does.
  virtual Point3 centre(NodeId node) const { return in_space(position(node), coordinates()); }
  // Any number that grows with the straight-line distance.
  virtual double remoteness(NodeId from, NodeId to) const = 0;
  // Nothing for a map that has no place in the world.
  virtual std::optional<Point> world_position(NodeId node) const = 0;
  // Null unless the positions are cells that a frame places in the world. `in_world` takes a position there.
  virtual const WorldFrame* frame() const { return nullptr; }
  virtual Point in_world(Point position) const { return position; }

  // Spots. On a map that has them, a NodeId that is no node stands for a spot between two, where a query may
  // begin or end. `describe` and the geometry take those too. An approach is the last node on a way to a
  // spot, with the cost from there.
  virtual bool has_spots() const { return false; }
  virtual NodeId node_near(NodeId place) const { return place; }
  virtual void for_each_approach(NodeId /*spot*/, const ArcVisitor& /*visit*/) const {}

  // Arcs. `moves_for` gives the rule that was asked for, or the map's own. A map without move rules throws if
  // one is asked for, and otherwise gives `four`, under which its indexes are stored.
  virtual bool has_move_rules() const { return false; }
  virtual Moves moves_for(std::optional<Moves> asked) const = 0;
  virtual void for_each_arc(NodeId node, Moves moves, const ArcVisitor& visit) const = 0;
  // What heuristics are shown. On a grid they count on steps that are short and go both ways, so this knows
  // no links and no arrows. A view then allows for the links, and arrows make no path cheaper.
  virtual void for_each_step(NodeId node, Moves moves, const ArcVisitor& visit) const {
    for_each_arc(node, moves, visit);
  }
  // Whether every arc has a reverse that costs the same. False is always safe.
  virtual bool is_symmetric() const { return false; }

  // A copy with its classes of cell at other costs. It takes the edits that this map has checked. A kind that
  // has no classes throws.
  virtual AnyMap priced(const Pricing& pricing) const;

  // Edits. `check` throws an error that names the change at fault. `make_room_for` comes before
  // `apply` and makes the large allocations, so that running out of memory leaves the map as it was.
  virtual CheckedEdit check(const Edit& edit) const = 0;
  virtual bool has_speeds() const { return false; }
  virtual void make_room_for(const CheckedEdit& /*edit*/) {}
  virtual void apply(const CheckedEdit& edit) = 0;
  // Appends the nodes whose positions or outgoing arcs an edit may change, unless it has `all_weights`. The
  // edit may be any in this map's past or future. Nodes may repeat.
  virtual void list_changed_nodes(const CheckedEdit& edit, std::vector<NodeId>& nodes) const = 0;

  // Searching. `build_tables` does ahead of time what the first query would. The map must outlive a view.
  virtual void build_tables() const {}
  virtual std::unique_ptr<MapView> view(const Travel& travel) const = 0;
  virtual bool can_index(Moves moves) const { return moves == moves_for({}); }
  // Null if the builder makes no hierarchy of it.
  virtual std::unique_ptr<Index> build_index(Moves moves, const indexing::IndexBuilder& builder) const = 0;
  // Fills in the fields that describe the map, and leaves out the functions.
  virtual astar_plugin_map describe_to_plugins(Moves moves) const = 0;
  virtual std::string_view default_heuristic(Moves moves) const = 0;

  // Memory. `bytes` includes what `build_tables` builds, and `cache_bytes` is what queries have added since.
  virtual std::size_t bytes() const = 0;
  virtual std::size_t cache_bytes() const = 0;
  // Lets go of the larger caches. Searches that use them keep them.
  virtual void shed() const {}

 protected:
  Map() = default;
  Map(const Map&) = default;
  Map& operator=(const Map&) = default;
};

// As `Map::check`, but first refuses what only another kind of map can take.
CheckedEdit check_edit(const Map& map, const Edit& edit);

// Owns a map of any kind.
class AnyMap {
 public:
  template <std::derived_from<Map> Kind>
    requires(!std::same_as<Kind, Map>)
  AnyMap(Kind map) : map_(std::make_unique<Kind>(std::move(map))) {}
  explicit AnyMap(const Map& original) : map_(original.clone()) {}
  AnyMap(const AnyMap& other) : AnyMap(*other) {}
  AnyMap(AnyMap&&) = default;
  AnyMap& operator=(AnyMap&&) = default;

  operator const Map&() const { return *map_; }
  Map& operator*() const { return *map_; }
  Map* operator->() const { return map_.get(); }
  std::shared_ptr<const Map> shared() && { return std::move(map_); }

 private:
  std::unique_ptr<Map> map_;
};

}  // namespace astar
