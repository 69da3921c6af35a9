#pragma once

#include <optional>

#include "solver/index/index.h"
#include "solver/query/result.h"
#include "solver/query/setting.h"

namespace astar {

struct PathStyle {
  PathForm form = PathForm::full;
  bool smooth = false;
};

// Fills a result's path and arcs from a route, which it may use up, and returns the cost in the map's units.
// The route is not read when the cost is known and nothing else is wanted.
double write_path(const Setting& setting, Route& route, PathStyle style, std::optional<double> known_cost,
                  Result& result);

}  // namespace astar
