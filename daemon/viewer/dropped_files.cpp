#include "daemon/viewer/dropped_files.h"

#include <utility>
#include <vector>

#include "readers/format.h"
#include "solver/fail.h"

namespace astar::daemon::viewer {
namespace {

using formats::Format;

Format format_of(const NamedBytes& file) {
  formats::Input input(file);
  return input.read_with([&] { return formats::detect_format(input); });
}

bool takes_companion(Format format) {
  return format == Format::ros || format == Format::dimacs || format == Format::edge_table;
}

void set_option(std::string_view name, std::string_view value, LoadOptions& options) {
  if (name == "coordinates") {
    options.coordinates = value;
  } else if (name == "cost-column") {
    options.cost_column = value;
  } else if (name == "terrain") {
    options.terrain = value;
  } else if (name == "wall") {
    options.wall = value;
  } else if (name == "undirected") {
    options.undirected = true;
  } else {
    reject("there is no option called '{:.40}'", name);
  }
}

}  // namespace

Map read_dropped_files(std::span<const NamedBytes> records) {
  LoadOptions options;
  std::vector<NamedBytes> files;
  for (const NamedBytes& record : records) {
    const std::string_view name = record.name.substr(record.name.find(':') + 1);
    if (record.name.starts_with("file:")) {
      files.push_back({name, record.bytes});
    } else {
      set_option(name, record.bytes, options);
    }
  }
  if (files.size() > 2)
    reject("{} files are too many: give one map, with its image or its coordinates", files.size());
  if (files.size() == 2) {
    if (!takes_companion(format_of(files[0]))) std::swap(files[0], files[1]);
    const Format format = format_of(files[0]);
    if (!takes_companion(format)) {
      reject(
          "{} and {} do not make one map: two files must be a ROS map and its image, or a graph and its "
          "coordinates",
          files[1].name, files[0].name);
    }
    if (format != Format::ros) options.nodes = files[1].name;
  }
  return parse_map(files, options);
}

}  // namespace astar::daemon::viewer
