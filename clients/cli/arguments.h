#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "clients/cli/service/access.h"
#include "readers/read_map.h"
#include "solver/check/plugin_check.h"
#include "solver/fleet/plan.h"
#include "solver/map/edit.h"
#include "solver/method/options.h"

namespace astar::cli {

inline constexpr int kExitYes = 0;
inline constexpr int kExitNo = 1;  // the command ran, and the answer is not the one hoped for
inline constexpr int kExitError = 2;

enum class Format : std::uint8_t { text, json, arrows, csv, geojson };

struct FleetArguments {
  std::optional<std::size_t> agents;  // how many of the file's rows
  FleetOptions options;               // without its travel
  std::string previous;               // files of plans
  std::string check;
};

// The command line. Each command reads the fields that it has options for.
struct Arguments {
  int (*command)(const Arguments&) = nullptr;

  std::string server;
  Access access;
  std::vector<std::string> plugin_folders;
  std::string map;   // a file or @NAME; for `astar map`, a name
  std::string file;  // the command's other operand
  LoadOptions loading;

  std::vector<Place> starts;
  std::vector<Place> goals;
  Options options;
  unsigned threads = 0;
  bool prepare = false;
  std::uint32_t index_megabytes = 0;

  Format format = Format::text;
  bool paths = false;
  bool quiet = false;
  bool watch = false;
  std::string picture;
  std::string trace;
  std::string costs_file;  // these three are for the arrays of a field
  std::string sources_file;
  std::string steps_file;

  bool replace = false;
  Edit edit;
  CheckOptions check;
  FleetArguments fleet;
};

// Throws astar::Error for a bad command line. Returns nothing once it has printed help or the version.
std::optional<Arguments> parse_arguments(int count, const char* const* words);

}  // namespace astar::cli
