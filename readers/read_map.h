#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "readers/load_options.h"
#include "solver/index/saved_index.h"
#include "solver/map/map.h"

namespace astar {

// A file's content, and what to call it in messages.
struct NamedBytes {
  std::string_view name;
  std::string_view bytes;
};

// Reads a map in any format, gzipped or not; the content tells which. Errors name file, line and cause.
// The indexes of an exported map are added to `indexes`, or ignored without it.
AnyMap read_map(const std::string& path, const LoadOptions& options = {},
                std::vector<SavedIndex>* indexes = nullptr);

// The same, but opens no path. The first file is the map. `options.nodes` and a ROS map's image are looked up
// among the others, by name without folders.
AnyMap parse_map(std::span<const NamedBytes> files, const LoadOptions& options = {},
                 std::vector<SavedIndex>* indexes = nullptr);

inline AnyMap parse_map(const NamedBytes& file, const LoadOptions& options = {},
                        std::vector<SavedIndex>* indexes = nullptr) {
  return parse_map(std::span(&file, 1), options, indexes);
}

}  // namespace astar
