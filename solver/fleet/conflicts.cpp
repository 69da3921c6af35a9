#include "solver/fleet/conflicts.h"

#include <algorithm>
#include <tuple>

namespace astar::fleet {

std::vector<Visit> list_visits(std::span<const Route> routes) {
  std::vector<Visit> visits;
  for (AgentId agent = 0; agent < routes.size(); ++agent)
    for_each_stay(routes[agent],
                  [&](Vertex vertex, int begin, int end) { visits.push_back({vertex, begin, end, agent}); });
  std::ranges::sort(visits, {},
                    [](const Visit& visit) { return std::tuple(visit.vertex, visit.begin, visit.agent); });
  return visits;
}

std::vector<Conflict> list_conflicts(std::span<const Route> routes) {
  const std::vector<Visit> visits = list_visits(routes);
  std::vector<Conflict> conflicts;
  for (std::size_t i = 1; i < visits.size(); ++i) {
    const Visit& first = visits[i - 1];
    const Visit& second = visits[i];
    if (first.vertex != second.vertex || first.end < second.begin) continue;
    const bool follows = first.end == second.begin;
    if (!follows || routes[first.agent][first.end] == routes[second.agent][second.begin - 1])
      conflicts.push_back({first.agent, second.agent, first.vertex, second.begin, follows});
  }
  return conflicts;
}

}  // namespace astar::fleet
