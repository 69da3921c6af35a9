#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "readers/input.h"
#include "solver/map/graph.h"

namespace astar::formats {

// The positions of a graph's nodes, from a DIMACS .co file or a table.
struct NodeFile {
  std::string file_name;
  Coordinates coordinates = Coordinates::planar;
  std::vector<Point> points;
  std::vector<std::string> names;  // of each point; empty when they are called 1, 2 and so on

  std::string name(std::size_t index) const {
    return names.empty() ? std::to_string(index + 1) : names[index];
  }
  // A point for each node. Throws for a node that has none or two, and for a point that has no node.
  std::vector<Point> points_for(const NodeNames& nodes) const;
};

// The `coordinates` option: nothing when it is unset.
std::optional<Coordinates> parse_coordinates(std::string_view name);

// Runs inside Input::read_with. Without `coordinates`, the file's own signs decide.
NodeFile read_node_file(Input& input, std::optional<Coordinates> coordinates);

}  // namespace astar::formats
