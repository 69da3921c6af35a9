#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "readers/format.h"
#include "readers/legend.h"

namespace astar::formats {

// The cells of a text grid or a matrix, neither of which says beforehand how large it is.
struct TextCells {
  explicit TextCells(const MapFile& file)
      : input(file.input), options(file.options), rows(input), legend(input, rows, options) {}

  // Ends a row. A large grid has its rows counted before it takes more memory.
  void end_row();

  Input& input;
  const LoadOptions& options;
  CellRows rows;
  Legend legend;
};

// Reads a grid that has a field for each cell. `first_row` has just been read, and `empty_rows` rows of bare
// separators stood right above it.
void read_matrix(TextCells& cells, const std::string& first_row, char separator, std::size_t empty_rows);

// Whether a grid is a maze with spaces for floor. `first_row` has just been read.
bool has_spaces_for_floor(TextCells& cells, std::string_view first_row);

// Lines of nothing but spaces, all of one width.
struct BlankRows {
  std::size_t width = 0;
  std::size_t count = 0;
};

// Reads such a maze. `above` stood right above `first_row`.
void read_maze(TextCells& cells, const std::string& first_row, BlankRows above);

}  // namespace astar::formats
