#include "daemon/viewer/dropped_files.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "readers/format.h"
#include "readers/node_file.h"
#include "readers/text.h"
#include "solver/fail.h"

namespace astar::daemon::viewer {
namespace {

const formats::Format* format_of(const NamedBytes& file, const LoadOptions& options) {
  formats::Input input(file);
  return input.read_with([&] { return &formats::detect_format(input, options); });
}

bool takes_companion(const NamedBytes& file, const LoadOptions& options) {
  const formats::Format* format = format_of(file, options);
  if (format == &formats::kRosMap) return true;
  if (!formats::is_among("nodes", format->options)) return false;
  // The options may make any table pass for a graph, even the one that has its coordinates.
  formats::Input input(file);
  return input.read_with([&] { return !formats::looks_like_node_table(input); });
}

void set_option(std::string_view name, std::string_view value, LoadOptions& options) {
  const auto option = std::ranges::find(kTextOptions, name, &TextOption::name);
  if (name == "undirected") {
    options.undirected = true;
  } else if (name == "letters") {
    options.letters = value;
  } else if (option != kTextOptions.end() && name != "nodes") {
    options.*option->field = value;
  } else {
    reject("there is no option called '{:.40}'", name);
  }
}

}  // namespace

AnyMap read_dropped_files(std::span<const NamedBytes> records) {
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
    if (!takes_companion(files[0], options)) std::swap(files[0], files[1]);
    if (!takes_companion(files[0], options)) {
      reject(
          "{} and {} do not make one map: two files must be a ROS map and its image, or a graph and its "
          "coordinates",
          files[1].name, files[0].name);
    }
    if (format_of(files[0], options) != &formats::kRosMap) options.nodes = files[1].name;
  }
  return parse_map(files, options);
}

}  // namespace astar::daemon::viewer
