#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "astar/v1/map.pb.h"
#include "solver/kinds/graph/graph.h"
#include "solver/kinds/grid/grid.h"
#include "solver/map/map.h"

namespace astar::wire {

v1::MapShape shape_of(const Map& map);
bool has_move_rules(const v1::MapShape& shape);
// As Map::moves_for gives it when no rule is asked for.
Moves own_moves(const v1::MapShape& shape);

// Cuts a map into chunks that any client accepts. `send` may move from the chunk, and returns false to stop.
void write_chunks(const Map& map, const std::function<bool(v1::MapChunk&)>& send);

// Puts a map together from its chunks. Its memory grows with what arrives, never with what is declared.
class MapAssembler {
 public:
  // Throws for a shape past the solver's limits, and for more data than the shape declares.
  void add(const v1::MapChunk& chunk);
  // Throws unless all the declared data has come.
  AnyMap finish() &&;

 private:
  void check_lengths(bool complete) const;
  void join_arc_columns();
  Grid finish_grid();
  AnyMap finish_graph();

  v1::MapShape shape_;
  std::vector<std::uint8_t> walls_;
  std::vector<std::uint8_t> wall_bits_;
  std::vector<double> costs_;
  std::string overlay_;
  std::vector<std::string> names_;
  std::vector<double> xs_;
  std::vector<double> ys_;
  std::vector<NodeId> removed_nodes_;
  std::vector<ArcId> removed_arcs_;
  std::string street_plan_;
  std::vector<Arc> arcs_;
  // What has come of the arcs after those.
  std::vector<NodeId> tails_;
  std::vector<NodeId> heads_;
  std::vector<double> weights_;
};

WorldFrame from_wire(const v1::WorldFrame& frame);
Coordinates from_wire(v1::Coordinates coordinates);
// Throws for a name that is too long for replies to carry.
void check_node_name(std::string_view name);

}  // namespace astar::wire
