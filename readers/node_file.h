#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "readers/format.h"
#include "solver/kinds/graph/graph.h"

namespace astar::formats {

// The positions of a graph's nodes, from a DIMACS .co file or a table.
struct NodeFile {
  std::string file_name;
  Coordinates coordinates = Coordinates::planar;
  std::vector<Point> points;
  std::vector<std::string> names;  // of each point; empty when they are numbered
  std::uint32_t first_number = 1;
  // osm2pgrouting gives each vertex an OpenStreetMap id as well as the id by which its edges know it.
  std::vector<std::string> osm_ids;

  std::string name(std::size_t index) const {
    return names.empty() ? std::to_string(index + first_number) : names[index];
  }
  // A point for each node. Throws for a node that has none or two, and for a point that has no node.
  std::vector<Point> points_for(const NodeNames& nodes) const;
};

// The `coordinates` option: nothing when it is unset.
std::optional<Coordinates> parse_coordinates(std::string_view name);

// What positions mean: by the option, or else by the name of their coordinate system, which may be empty.
Coordinates coordinates_of(const std::vector<Point>& points, const LoadOptions& options, std::string_view crs,
                           bool are_usually_degrees);

// Whether a table has positions, and no columns for the ends of edges.
bool looks_like_node_table(Input& input);

// Reads the file that the `nodes` option names, if it is set.
std::optional<NodeFile> read_nodes(const MapFile& map);

// A graph with the positions that the `nodes` option gives, if it is set.
Graph place_graph(const MapFile& map, NodeNames names, std::span<const Arc> arcs);

}  // namespace astar::formats
