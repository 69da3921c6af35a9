// Queries from C to the solver's types, and results back. Only what C's types leave open is checked here.
#pragma once

#include <astar.h>

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "solver/fail.h"
#include "solver/implicit/implicit_graph.h"
#include "solver/method/field_sweep.h"
#include "solver/method/options.h"
#include "solver/query/result.h"

namespace astar::capi {

Place to_place(const astar_place& place);
std::vector<Place> to_places(const astar_place* places, std::size_t count, const char* name);

// A query's goals. The usual single one needs no allocation.
class Goals {
 public:
  Goals(const astar_place* goals, std::size_t count);
  std::span<const Place> places() const { return only_ ? std::span(&*only_, 1) : several_; }

 private:
  std::optional<Place> only_;
  std::vector<Place> several_;
};

std::optional<Moves> to_moves(const char* name);
Direction to_direction(std::uint32_t direction);
Travel to_travel(const astar_options& options);
Options to_options(const astar_options& options);
ImplicitOptions to_options(const astar_implicit& graph);

inline void check_callback(int code, const char* name) {
  if (code != 0) fail(Fault::heuristic, "the {} callback failed with code {}", name, code);
}

// The solver's names are string literals, so they end in a NUL.
template <class Enum>
const char* c_name(Enum value) {
  return name_of(value).data();
}

// For astar_result_free to free.
astar_result* new_result(Result&& result);
astar_result* new_result(const ImplicitResult& result, Algorithm algorithm, bool estimated);

}  // namespace astar::capi
