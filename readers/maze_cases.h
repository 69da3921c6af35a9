#pragma once

#include <string>
#include <vector>

#include "readers/read_map.h"
#include "solver/kinds/grid/grid.h"

namespace astar {

struct MazeCase {
  Grid grid;
  Point start;  // inside the grid, like the goal
  Point goal;
};

// Reads a count, then for each case `width height`, `startx starty goalx goaly` and a matrix of 0 and 1.
// Of the options, `moves` and `wall` apply.
std::vector<MazeCase> read_maze_cases(const std::string& path, const LoadOptions& options = {});
std::vector<MazeCase> parse_maze_cases(const NamedBytes& file, const LoadOptions& options = {});

}  // namespace astar
