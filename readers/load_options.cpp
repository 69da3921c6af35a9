#include "readers/load_options.h"

#include <sstream>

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

std::vector<NewArc> links_of(const LoadOptions& options) {
  std::vector<NewArc> links;
  std::istringstream text(options.links);
  for (std::string entry; std::getline(text, entry, ';');) {
    formats::Words words(entry);
    if (words.rest().empty()) continue;
    const ArcEnds ends{std::string(words.next()), std::string(words.next())};
    const std::optional<double> cost = formats::to_cost(words.rest());
    if (!cost || *cost == kInfinity)
      reject("a link is {}; give FROM TO COST with a finite cost of zero or more, such as 0,0 9,4 2.5",
             formats::excerpt(entry));
    links.push_back({ends, *cost});
  }
  return links;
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
