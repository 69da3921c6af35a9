#include "readers/load_options.h"

#include "readers/text.h"
#include "solver/fail.h"
#include "solver/map/node.h"

namespace astar {

void check_options(const LoadOptions& options, std::string_view file, std::string_view allowed) {
  const auto check = [&](std::string_view name, bool is_set) {
    if (is_set && !formats::is_among(name, allowed)) reject("--{} does not apply to {}", name, file);
  };
  check("moves", !options.moves.empty());
  check("undirected", options.undirected);
  for (const TextOption& option : kTextOptions) check(option.name, !(options.*option.field).empty());
}

double unknown_cost(const LoadOptions& options) {
  if (options.unknown.empty()) return kInfinity;
  const auto cost = formats::to_cost(options.unknown);
  if (!cost) {
    reject("--unknown is {}; give a cost of zero or more, or inf for a wall",
           formats::excerpt(options.unknown));
  }
  return *cost;
}

}  // namespace astar
