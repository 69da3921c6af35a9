#pragma once

#include <iosfwd>
#include <span>
#include <string>

#include "solver/index/saved_index.h"
#include "solver/map/map.h"

namespace astar {

// Writes a map as text that `read_map` turns into the same map, to the last bit: walls, costs, move rule and
// frame, or names, coordinates and arcs in their order. Such files end in `.astar`. The caller checks `out`.
void write_map(const Map& map, std::ostream& out, std::span<const SavedIndex> indexes = {});

// The same to a path, or throws std::system_error. A file is replaced only by a whole one. A pipe or a device
// must not be replaced at all, so it is written to.
void save_map(const Map& map, const std::string& path, std::span<const SavedIndex> indexes = {});

}  // namespace astar
