#pragma once

#include <string_view>

namespace astar {

// The errors for a heuristic that misbehaves at a node. All throw Fault::heuristic.
[[noreturn]] void reject_estimate(std::string_view heuristic, std::string_view node, double estimate);
[[noreturn]] void reject_inconsistency(std::string_view heuristic, std::string_view node, double f,
                                       double earlier_f);
[[noreturn]] void reject_overestimate(std::string_view heuristic, std::string_view goal, double estimate);

}  // namespace astar
