#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "readers/read_map.h"
#include "solver/map/map.h"

namespace astar {

// A length that a query file publishes.
struct ExpectedCost {
  double cost = 0;      // kInfinity where the file says that there is no path
  double rounding = 0;  // how far the digits that the file prints may be from the truth

  // Within `rounding`, or 1e-5 relative. Pass kInfinity when no path was found.
  bool agrees_with(double found) const;
};

// Whether a table's row may leave its goal empty.
enum class GoalColumn : std::uint8_t { required, optional };

struct FileQuery {
  std::optional<Place> goal() const { return to == Place("") ? std::nullopt : std::optional(to); }

  // A Point where the file gives x and y apart, and otherwise text: a node's name, or "x,y".
  Place from;
  Place to;
  std::optional<ExpectedCost> expected;
  std::size_t line = 0;
};

struct QueryFile {
  std::vector<FileQuery> queries;  // never empty
  // The size of the grid that a scenario file was made for; 0 for other files.
  int width = 0;
  int height = 0;
};

using QueryFound = std::function<void(const Place& from, const Place& to)>;

// Reads a Moving AI scenario, a DIMACS .p2p file, or a table with `from` and `to` columns, gzipped or not.
QueryFile read_queries(const std::string& path, GoalColumn goals = GoalColumn::required);
// `found` hears of each query's places as they are read, and may throw.
QueryFile parse_queries(const NamedBytes& file, const QueryFound& found = {},
                        GoalColumn goals = GoalColumn::required);

}  // namespace astar
