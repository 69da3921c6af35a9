#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "readers/input.h"
#include "readers/node_file.h"
#include "readers/read_map.h"

// One reader for each format of map. Each takes its input at the start, and runs inside Input::read_with.
namespace astar::formats {

// Opens a file that a map names.
using OpenFile = std::function<std::unique_ptr<Input>(const std::string& name)>;

Grid read_moving_ai(Input& input, const LoadOptions& options);
// A text grid or a matrix of numbers.
Grid read_text_grid(Input& input, const LoadOptions& options);
Grid read_ros_map(Input& input, const OpenFile& open_image);
Graph read_dimacs(Input& input, const LoadOptions& options, const std::optional<NodeFile>& nodes);
Graph read_edge_table(Input& input, const LoadOptions& options, const std::optional<NodeFile>& nodes);
// What write_map writes.
Grid read_saved_grid(Input& input);
Graph read_saved_graph(Input& input);

}  // namespace astar::formats
