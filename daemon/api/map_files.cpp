#include "daemon/api/map_files.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "astar/v1/map.pb.h"
#include "readers/format.h"
#include "readers/node_file.h"
#include "readers/text.h"
#include "solver/fail.h"
#include "solver/map/size_watch.h"
#include "wire/map_chunks.h"

namespace astar::daemon::api {
namespace {

const formats::Format* format_of(const NamedBytes& file, const LoadOptions& options) {
  formats::Input input(file);
  return input.read_with([&] { return &formats::detect_format(input, options); });
}

bool names_other_files(const formats::Format* format) {
  return format == &formats::kRosMap || format == &formats::kTiledMap;
}

bool takes_companion(const NamedBytes& file, const LoadOptions& options) {
  const formats::Format* format = format_of(file, options);
  if (names_other_files(format)) return true;
  if (!formats::is_among("nodes", format->options)) return false;
  // The options may make any table pass for a graph, even the one that has its coordinates.
  formats::Input input(file);
  return input.read_with([&] { return !formats::looks_like_node_table(input); });
}

std::string with_underscores(std::string_view flag) {
  std::string name(flag);
  std::ranges::replace(name, '-', '_');
  return name;
}

}  // namespace

Parameters load_parameters() {
  Parameters parameters = {
      {.name = "moves",
       .help = "The rule for queries that name none, or the layout that makes a grid's cells hexes."},
      {.name = "undirected", .help = "Every edge goes both ways.", .is_flag = true},
      {.name = "links", .help = "One-way links between cells: FROM TO COST for each, between semicolons."},
      {.name = "letters", .help = "Letters of a text grid that mark places, and are floor."}};
  for (const auto& [word, number] : words_of(*v1::Moves_descriptor())) parameters[0].choices.push_back(word);
  for (const TextOption& option : kTextOptions) {
    // A graph's coordinates come as a second file.
    if (option.field == &LoadOptions::nodes) continue;
    parameters.push_back({.name = with_underscores(option.name), .help = std::string(option.help) + '.'});
  }
  return parameters;
}

LoadOptions load_options_in(const Arguments& arguments) {
  LoadOptions options = {.moves = std::string(arguments.text("moves")),
                         .undirected = arguments.is_on("undirected"),
                         .letters = std::string(arguments.text("letters")),
                         .links = std::string(arguments.text("links"))};
  for (const TextOption& option : kTextOptions)
    options.*option.field = arguments.text(with_underscores(option.name));
  return options;
}

AnyMap read_map_files(Call& call, std::vector<NamedBytes> files, LoadOptions options) try {
  MapStore& maps = call.resources().maps;
  Quota::Share memory = maps.begin_upload();
  const SizeWatch watch([&](std::size_t bytes) {
    call.checkpoint()();
    maps.reserve(memory, bytes);
  });
  if (files.size() > 1) {
    const auto map =
        std::ranges::find_if(files, [&](const auto& file) { return takes_companion(file, options); });
    const bool is_named = map != files.end() && names_other_files(format_of(*map, options));
    if (map == files.end() || (!is_named && files.size() > 2)) {
      reject(
          "the {} files do not make one map: give a ROS map and its image, a Tiled map and its tilesets, or "
          "a graph "
          "and its coordinates",
          files.size());
    }
    std::swap(files[0], *map);
    if (!is_named) options.nodes = files[1].name;
  }
  AnyMap map = parse_map(files, options);
  if (const NodeNames* names = map->node_names(); names != nullptr && !names->first_number()) {
    for (NodeId node = 0; node < names->size(); ++node) wire::check_node_name(names->name(node));
  }
  return map;
} catch (const Error& error) {
  // A companion that is missing is a fault of the request, and says nothing of the address.
  if (error.fault() == Fault::not_found) reject("{}; send the files together as a form", error.what());
  throw;
}

}  // namespace astar::daemon::api
