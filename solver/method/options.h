#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/checkpoint.h"
#include "solver/heuristic/estimator.h"
#include "solver/map/map.h"
#include "solver/map/path.h"

namespace astar {

enum class Algorithm : std::uint8_t {
  automatic,  // the fastest exact method that fits the map and the query
  astar,
  greedy,
  jps,    // jump point search, on uniform grids
  index,  // a look-up in a prepared map
};

// "auto", "astar", "greedy", "jps" or "index".
std::string_view name_of(Algorithm algorithm);
Algorithm parse_algorithm(std::string_view name);

// Cells cost up to `cost` more next to a wall, falling evenly to nothing at `radius`.
struct Clearance {
  double radius = 0;
  double cost = 0;
};

// How a body moves over the map: what searches, distance fields and cost matrices all take.
struct Travel {
  std::optional<Moves> moves;  // grids only; the map's own by default
  // Places are world positions. On a grid, costs and distances in the query and its answer are in metres.
  bool world = false;
  std::vector<Place> avoid;
  std::uint32_t agent_size = 1;  // grids only: a square of cells, placed by its top-left one
  double radius = 0;             // grids only: a round body, placed by its centre
  double snap = 0;               // how far a blocked start or goal may be moved
  std::optional<double> max_cost;
  std::string terrain;   // costs for classes of cell, as a Pricing reads them
  double turn_cost = 0;  // square grids only: for each right angle, in proportion
  Clearance clearance;   // square grids only
};

struct Options : Travel {
  Algorithm algorithm = Algorithm::automatic;
  std::string heuristic;      // a plugin's name; empty for the strongest cheap one that is safe
  EstimateCallback callback;  // instead of a plugin
  double weight = 1;
  double within = 0;  // any node this near a goal, in a straight line, will do
  bool partial = false;
  bool smooth = false;
  std::optional<std::uint64_t> max_expansions;
  PathForm path = PathForm::full;
  std::vector<Place> more_starts;  // beside the query's own; the cheapest to set out from wins
  std::vector<Place> via;          // stops on the way, in order
  Checkpoint checkpoint;           // for a Search's constructor, while the named heuristic builds its tables
};

// Throws unless an option is zero or more.
void check_not_negative(std::string_view option, double value);
// Throws for more starts, or goals, than the limit.
void check_end_count(std::size_t count, std::string_view ends);
// Throws for a weight that cannot be searched with.
void check_weight(double weight);

}  // namespace astar
