#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "solver/map/place.h"

namespace astar {

// A rectangle of cells, from its top-left one.
struct Rectangle {
  int x = 0;
  int y = 0;
  int width = 1;
  int height = 1;

  Rectangle grown(int margin) const {
    return {x - margin, y - margin, width + (2 * margin), height + (2 * margin)};
  }
};

// Those of a map of voxels, from layer z on.
struct Layers {
  int z = 0;
  int depth = 1;
};

struct CellChange {
  Rectangle area;
  double cost = kInfinity;       // kInfinity makes walls
  std::vector<double> costs;     // if there are any, one for each cell, row by row, in place of `cost`
  std::string class_name;        // unless it is empty, the cells take this class and its cost instead
  std::optional<Layers> layers;  // for voxels alone, whose `costs` come layer by layer
};

// The way that a one-way cell points. Up is towards row 0.
enum class Arrow : std::uint8_t { none, left, right, up, down };

// As a text grid shows them, from `left` on.
inline constexpr std::string_view kArrowLetters = "<>^v";

// The enumerator's own name. The parser also takes its letter.
std::string_view name_of(Arrow arrow);
Arrow parse_arrow(std::string_view name);

struct ArrowChange {
  Rectangle area;
  Arrow arrow = Arrow::none;
};

struct ArcEnds {
  Place tail;
  Place head;
};

// Ends choose every arc from the one to the other.
using ArcChoice = std::variant<ArcId, ArcEnds>;

struct ArcChange {
  ArcChoice which;
  double weight = kInfinity;  // kInfinity closes the arc
};

struct NewNode {
  std::string name;
  std::optional<Point> point;
};

struct NewArc {
  ArcEnds ends;
  double weight = 0;
};

// A weight is zero or more. kInfinity closes the arc until an edit opens it.
struct Arc {
  NodeId tail = 0;
  NodeId head = 0;
  double weight = 0;
};

// A new speed for a whole way of OpenStreetMap, or for the street from one of its nodes straight to the next.
struct SpeedChange {
  static constexpr double kUsual = -1;

  std::int64_t way = 0;  // 0 for the nodes
  std::int64_t from = 0;
  std::int64_t to = 0;
  double kmh = 0;  // 0 closes the street, and kUsual gives back the speed that it was read with
};

using ArcWeights = std::vector<std::pair<ArcId, double>>;
// A weight for every arc, in order of number. It is shared, since copying it takes as long as applying it.
using AllWeights = std::shared_ptr<const std::vector<double>>;

// Changes that take effect together, in the order that they stand here, or not at all.
struct Edit {
  std::vector<CellChange> cells;
  AllWeights all_weights;  // those of removed arcs are ignored
  std::vector<ArcChange> arcs;
  ArcWeights weights;  // a quicker form of `arcs`
  std::vector<ArcChoice> remove_arcs;
  std::vector<Place> remove_nodes;  // with their arcs
  std::vector<NewNode> add_nodes;
  std::vector<NewArc> add_arcs;                    // they take the next numbers
  std::optional<std::uint64_t> expected_revision;  // any other revision is a Fault::conflict
  std::vector<ArrowChange> one_way;
  std::vector<NewArc> links;  // between cells; each replaces the one with its ends, and kInfinity removes it
  std::vector<SpeedChange> speeds;
  bool skip_unknown_streets =
      false;  // as a traffic feed needs, which covers more than one map and one profile

  // A list of costs or of all weights counts as one.
  std::size_t change_count() const {
    return cells.size() + (all_weights ? 1 : 0) + arcs.size() + weights.size() + remove_arcs.size() +
           speeds.size() + remove_nodes.size() + add_nodes.size() + add_arcs.size() + one_way.size() +
           links.size();
  }
  // Likewise, but with each number of those lists.
  std::size_t size() const {
    std::size_t total = change_count() + (all_weights ? all_weights->size() : 0);
    for (const CellChange& change : cells) total += change.costs.size();
    return total;
  }
};

// An edit that is known to fit its map, so that applying it cannot stop half way.
struct CheckedEdit {
  std::vector<CellChange> cells;
  // In order. Unless `all_weights` is set, every arc that is reweighed, removed (as kInfinity) or added is
  // here.
  ArcWeights weights;
  bool all_weights = false;  // every arc takes its weight from `every_weight` first
  AllWeights every_weight;
  std::vector<ArcId> removed_arcs;  // with those of the removed nodes
  std::vector<NodeId> removed_nodes;
  std::vector<std::pair<NodeId, NewNode>> added_nodes;  // a name that was removed gets its NodeId back
  std::vector<Arc> added_arcs;
  ArcId first_added_arc = 0;
  std::size_t work = 0;    // how many cells, nodes and arcs it writes
  std::size_t growth = 0;  // about the bytes that it adds to the map
  bool needs_cost_table = false;
  std::vector<ArrowChange> one_way;
  std::vector<Arc> links;
  std::vector<std::pair<ArcId, double>> speeds;  // km/h; `weights` has what follows from them
};

}  // namespace astar
