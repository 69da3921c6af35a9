#include "solver/query/query.h"

#include <array>

#include "solver/names.h"
#include "solver/query/result.h"

namespace astar {
namespace {

constexpr std::array<std::string_view, 5> kAlgorithms = {"auto", "astar", "greedy", "jps", "index"};
constexpr std::array<std::string_view, 6> kOutcomes = {"found",         "partial",      "unreachable",
                                                       "start_blocked", "goal_blocked", "limit_reached"};

}  // namespace

std::string_view name_of(Algorithm algorithm) { return kAlgorithms[static_cast<int>(algorithm)]; }

Algorithm parse_algorithm(std::string_view name) {
  return static_cast<Algorithm>(find_name("algorithm", kAlgorithms, name));
}

std::string_view name_of(Outcome outcome) { return kOutcomes[static_cast<int>(outcome)]; }

}  // namespace astar
