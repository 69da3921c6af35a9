#include "solver/search/broken_promise.h"

#include "solver/fail.h"

namespace astar {

void reject_estimate(std::string_view heuristic, std::string_view node, double estimate) {
  fail(Fault::heuristic, "heuristic '{}' gave the estimate {} at {:.80}; it must not be negative or NaN",
       heuristic, estimate, node);
}

void reject_inconsistency(std::string_view heuristic, std::string_view node, double f, double earlier_f) {
  fail(Fault::heuristic,
       "heuristic '{}' declares itself consistent but is not: cost plus estimate fell to {} at {:.80}, from "
       "at least {}; for a plugin, `astar plugin check` looks for a counterexample",
       heuristic, f, node, earlier_f);
}

void reject_overestimate(std::string_view heuristic, std::string_view goal, double estimate) {
  fail(Fault::heuristic,
       "heuristic '{}' declares itself admissible but is not: it estimates {} at the goal {:.80}", heuristic,
       estimate, goal);
}

}  // namespace astar
