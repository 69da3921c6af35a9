#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "solver/check/audit.h"
#include "solver/heuristic/plugin_set.h"

namespace astar {

struct CheckOptions {
  std::optional<Moves> moves;  // grids only; the map's own by default
  std::uint32_t queries = 20;
  std::uint32_t seed = 1;
  std::function<void(double)> progress;  // optional; from 0 to 1
};

// How plain A* did with one heuristic. The figures are means per query.
struct HeuristicScore {
  std::string name;
  std::string failure;  // why it has no figures: it refused the map, or failed a search
  Promise promise = Promise::nothing;
  double expanded = 0;
  double micros = 0;
  double setup_micros = 0;   // once per map
  std::uint32_t dearer = 0;  // queries for which it missed the cheapest path
  double worst_ratio = 1;    // of its cost to the cheapest
};

struct CheckReport {
  Promise declared = Promise::nothing;
  // These are looked for whatever the plugin declares.
  Counterexamples counterexamples;
  std::uint64_t trials = 0;
  std::uint64_t estimates = 0;
  std::vector<HeuristicScore> scores;  // the plugin, then its rivals

  // Passing is evidence and no proof, since only some goals are tried.
  bool passed() const { return !counterexamples.refute(declared) && scores.front().failure.empty(); }
};

// Tests a plugin on seeded random queries, with one goal and with several, and races it against `rivals`.
// Throws if the plugin refuses the map.
CheckReport check_plugin(const std::shared_ptr<const Plugin>& plugin, const PluginSet& rivals, const Map& map,
                         const CheckOptions& options = {});

}  // namespace astar
