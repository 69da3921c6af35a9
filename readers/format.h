#pragma once

#include <cstdint>
#include <optional>

#include "readers/input.h"

namespace astar::formats {

enum class Format : std::uint8_t {
  image,
  moving_ai,
  text_grid,
  ros,
  saved_grid,
  dimacs,
  edge_table,
  saved_graph,
  dimacs_points,
  dimacs_queries,
  scenario,
  maze_cases,
};

// The format of a text file that says what it is, in its first lines or else by its name.
std::optional<Format> declared_format(Input& input);

// The format of any file. Text is left at its start, past any byte-order mark.
Format detect_format(Input& input);

}  // namespace astar::formats
