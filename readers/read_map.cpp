#include "readers/read_map.h"

#include <algorithm>

#include "readers/format.h"
#include "readers/image.h"
#include "readers/load_options.h"
#include "readers/readers.h"
#include "readers/text.h"
#include "solver/fail.h"

namespace astar::formats {
namespace {

// Dark is wall. What is transparent lies on white.
double cost_in_picture(double grey, double opacity) {
  return 1 - (opacity * (1 - grey)) < 0.5 ? kInfinity : 1;
}

std::optional<NodeFile> read_nodes(const LoadOptions& options, const OpenFile& open) {
  if (options.nodes.empty()) return std::nullopt;
  const auto coordinates = parse_coordinates(options.coordinates);
  const auto input = open(options.nodes);
  return input->read_with([&] { return read_node_file(*input, coordinates); });
}

// `open` takes the paths that the user gives, and `open_beside` those that the map gives.
Map read_any_format(Input& input, const LoadOptions& options, const OpenFile& open,
                    const OpenFile& open_beside) {
  switch (detect_format(input)) {
    case Format::image:
      check_options(options, "an image", {"--moves"});
      return read_image(input, cost_in_picture);
    case Format::moving_ai:
      check_options(options, "a Moving AI map", {"--moves", "--wall", "--terrain"});
      return read_moving_ai(input, options);
    case Format::text_grid:
      check_options(options, "a grid, which is what a file is without a header that names source and target",
                    {"--moves", "--wall", "--terrain"});
      return read_text_grid(input, options);
    case Format::ros:
      check_options(options, "a ROS map", {"--moves"});
      return read_ros_map(input, open_beside);
    case Format::saved_grid:
      check_options(options, "an exported grid", {"--moves"});
      return read_saved_grid(input);
    case Format::dimacs:
      check_options(options, "a DIMACS graph", {"--nodes", "--coordinates", "--undirected"});
      if (!options.coordinates.empty() && options.nodes.empty()) reject("--coordinates needs --nodes");
      return read_dimacs(input, options, read_nodes(options, open));
    case Format::edge_table:
      check_options(options, "an edge table", {"--nodes", "--coordinates", "--undirected", "--cost-column"});
      return read_edge_table(input, options, read_nodes(options, open));
    case Format::saved_graph:
      check_options(options, "an exported graph", {});
      return read_saved_graph(input);
    case Format::dimacs_points:
      reject("this holds coordinates and no arcs; give the .gr file as the map, and this one with --nodes");
    case Format::maze_cases:
      reject("this is a maze-cases file, with maps and queries of its own; run it with 'astar batch'");
    case Format::dimacs_queries:
    case Format::scenario:
      break;
  }
  reject("this is a file of queries, not a map");
}

Map load(Input& input, const LoadOptions& options, const OpenFile& open, const OpenFile& open_beside) {
  std::optional<Moves> moves;
  if (!options.moves.empty()) moves = parse_moves(options.moves);
  Map map = input.read_with([&] { return read_any_format(input, options, open, open_beside); });
  if (moves) std::get<Grid>(map).set_moves(*moves);
  return map;
}

// Where the name starts in a path. A ROS map may have been saved on Windows.
std::size_t name_start(std::string_view path) { return path.find_last_of("/\\") + 1; }

}  // namespace
}  // namespace astar::formats

namespace astar {

Map read_map(const std::string& path, const LoadOptions& options) {
  const auto open = [](const std::string& name) { return std::make_unique<formats::Input>(name); };
  const auto open_beside = [&](const std::string& name) {
    return open(name.starts_with('/') ? name : path.substr(0, path.rfind('/') + 1) + name);
  };
  return formats::load(*open(path), options, open, open_beside);
}

Map parse_map(std::span<const NamedBytes> files, const LoadOptions& options) {
  if (files.empty()) reject("no file was given for the map");
  const auto open = [&](std::string_view path) {
    const std::string_view name = path.substr(formats::name_start(path));
    for (const NamedBytes& file : files.subspan(1)) {
      if (file.name.substr(formats::name_start(file.name)) == name)
        return std::make_unique<formats::Input>(file);
    }
    fail(Fault::not_found, "{} was not given with the map", formats::excerpt(name));
  };
  formats::Input input(files[0]);
  return formats::load(input, options, open, open);
}

}  // namespace astar
