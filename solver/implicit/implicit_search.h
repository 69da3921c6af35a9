#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "solver/method/method.h"

namespace astar {

using State = std::uint64_t;

struct Successor {
  State state;
  double cost;  // finite, and zero or more
};

// A graph that is known only through its caller. What these throw comes out of the ImplicitSearch's call.
class ImplicitGraph {
 public:
  virtual ~ImplicitGraph() = default;
  // The result must stay valid until the next call.
  virtual std::span<const Successor> successors(State state) = 0;
  virtual double estimate(State state) = 0;
  virtual bool is_goal(State state) = 0;
};

struct ImplicitOptions {
  Algorithm algorithm = Algorithm::automatic;  // which means astar; or greedy
  Promise promise = Promise::nothing;
  double weight = 1;
  std::optional<double> max_cost;
  std::optional<std::uint64_t> max_expansions;
  std::size_t max_bytes = std::size_t{1} << 30U;  // past this the outcome is `limit_reached`
};

struct ImplicitResult {
  Outcome outcome = Outcome::unreachable;
  double cost = kInfinity;
  bool optimal = false;
  std::vector<State> path;
  Counters counters;
  double micros = 0;
};

// One search of an implicit graph, which must outlive it. Its calls mean what a Search's do.
class ImplicitSearch {
 public:
  ImplicitSearch(ImplicitGraph& graph, State start, const ImplicitOptions& options,
                 Tracing tracing = Tracing::off);
  ImplicitSearch(ImplicitSearch&&) noexcept;
  ImplicitSearch& operator=(ImplicitSearch&&) noexcept;
  ~ImplicitSearch();

  bool advance(std::uint64_t budget);
  std::span<const Event> events() const;
  Progress progress() const;
  ImplicitResult& result();

 private:
  class Run;
  std::unique_ptr<Run> run_;
};

}  // namespace astar
