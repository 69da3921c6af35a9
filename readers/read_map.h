#pragma once

#include <span>
#include <string>
#include <string_view>

#include "solver/map/map.h"

namespace astar {

// Each option is spelled as on the command line. An empty string leaves it unset. An option that the file's
// format has no use for is an error.
struct LoadOptions {
  std::string moves;        // "4", "8", "8-one-side" or "8-any"
  std::string nodes;        // the file of a graph's coordinates: DIMACS .co, or a table
  std::string coordinates;  // "planar" or "geographic"
  std::string cost_column;  // the column of an edge table that holds the weight
  bool undirected = false;  // every edge goes both ways
  std::string wall;         // the number or letter that marks a wall, such as "0"
  std::string terrain;      // costs of map letters, such as "S=3,W=8"
};

// A file's content, and what to call it in messages.
struct NamedBytes {
  std::string_view name;
  std::string_view bytes;
};

// Reads a map in any format, gzipped or not; the content tells which. Errors name file, line and cause.
Map read_map(const std::string& path, const LoadOptions& options = {});

// The same, but opens no path. The first file is the map. `options.nodes` and a ROS map's image are looked up
// among the others, by name without folders.
Map parse_map(std::span<const NamedBytes> files, const LoadOptions& options = {});

inline Map parse_map(const NamedBytes& file, const LoadOptions& options = {}) {
  return parse_map(std::span(&file, 1), options);
}

}  // namespace astar
