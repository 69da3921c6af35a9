#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "solver/method/options.h"
#include "solver/query/solver.h"
#include "solver/revision/revision.h"

namespace astar {

struct Reached {
  NodeId node;
  double cost;
};

// A distance field: everything that can be reached within `max_cost`. It is resumable, like a Search.
class Reach {
 public:
  // Nothing is reached from a blocked start.
  Reach(const Solver& solver, Snapshot revision, const Travel& travel, const Place& from);
  Reach(Reach&&) noexcept;
  Reach& operator=(Reach&&) noexcept;
  ~Reach();

  // Returns true once the field is complete.
  bool advance(std::uint64_t budget);
  // The nodes that the last `advance` settled. Over all calls, each node comes once, cheapest first.
  std::span<const Reached> reached() const;

 private:
  class Run;
  std::unique_ptr<Run> run_;
};

// The rows of a cost matrix, one start after another. It is resumable, like a Search, and uses the map's
// index when there is one. For several threads, give each its own.
class MatrixRows {
 public:
  // The number of rows in the whole matrix helps to choose the method.
  MatrixRows(const Solver& solver, const Snapshot& revision, const Travel& travel,
             std::span<const Place> goals, std::size_t row_count);
  MatrixRows(MatrixRows&&) noexcept;
  MatrixRows& operator=(MatrixRows&&) noexcept;
  ~MatrixRows();

  void start(const Place& from);
  // Returns true once the row is complete.
  bool advance(std::uint64_t budget);
  // One cost per goal: kInfinity where an end is blocked, or there is no path within `max_cost`.
  std::span<const double> costs() const;

 private:
  class Run;
  std::unique_ptr<Run> run_;
};

}  // namespace astar
