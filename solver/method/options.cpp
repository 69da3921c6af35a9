#include "solver/method/options.h"

#include <array>

#include "solver/fail.h"
#include "solver/method/method.h"
#include "solver/names.h"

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

void check_not_negative(std::string_view option, double value) {
  if (!(value >= 0)) reject("{} is {}; it must be zero or more", option, value);
}

void check_end_count(std::size_t count, std::string_view ends) {
  constexpr std::size_t kMaxEnds = 1'000'000;
  if (count > kMaxEnds) fail(Fault::over_limit, "{} {} are past the limit of {}", count, ends, kMaxEnds);
}

void check_weight(double weight) {
  if (!(weight >= 0 && weight <= 1e9)) reject("weight is {}; it must be from 0 to 1e9", weight);
}

}  // namespace astar
