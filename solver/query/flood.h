#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "solver/method/field_sweep.h"
#include "solver/method/options.h"
#include "solver/query/solver.h"
#include "solver/revision/revision.h"

namespace astar {

// What a field is asked for with.
struct FieldQuery {
  std::span<const Place> ends;  // its starts, or its goals; those that are blocked count for nothing
  Direction direction = Direction::from;
  bool steps = false;  // whether sources and steps are wanted beside the costs
};

struct Reached {
  NodeId node;
  double cost;
};

// A field as a list: every node whose cost is within `max_cost`. It is resumable, like a Search.
class Reach {
 public:
  Reach(const Solver& solver, const Snapshot& revision, const Travel& travel, const FieldQuery& query);
  Reach(const Solver& solver, const Snapshot& revision, const Travel& travel, const Place& from)
      : Reach(solver, revision, travel, {.ends = {&from, 1}}) {}
  Reach(Reach&&) noexcept;
  Reach& operator=(Reach&&) noexcept;
  ~Reach();

  // Returns true once the field is complete.
  bool advance(std::uint64_t budget);
  // The nodes that the last `advance` settled. Over all calls, each node comes once, cheapest first.
  std::span<const Reached> reached() const;
  // One for each of those, as in FieldArrays, but a step is the next node's position in the whole list.
  std::span<const std::int32_t> sources() const;
  std::span<const std::int32_t> steps() const;
  // Whether following the steps gives a cheapest path. Where turns cost or are barred, each step is only the
  // best for an agent that sets out from its node.
  bool steps_join_up() const;
  // Once it is complete, on a map with spots: the streets within `max_cost`, cut where that runs out.
  std::vector<Stretch> stretches() const;

 private:
  class Run;
  std::unique_ptr<Run> run_;
};

// An item for every node, by index. Sources and steps are both there or both empty.
struct FieldArrays {
  static std::size_t bytes_per_node(bool has_steps) {
    return sizeof(double) + (has_steps ? 2 * sizeof(std::int32_t) : 0);
  }
  // Lays them out in memory that has that many bytes for each of `count` nodes.
  static FieldArrays in(void* memory, std::size_t count, bool has_steps);

  std::span<double> costs;          // kInfinity where a node is not reached
  std::span<std::int32_t> sources;  // the cheapest end, by its position among the ends; or kNowhere
  std::span<std::int32_t> steps;    // the index of the next node on the way to that end; or kNowhere
};

// A field as arrays in the map's `array_shape`. It is resumable, like a Search.
class DenseField {
 public:
  // The arrays must have an item for every node, and last until it is complete. The query's `steps` is not
  // read, since the arrays say that.
  DenseField(const Solver& solver, Snapshot revision, const Travel& travel, const FieldQuery& query,
             const FieldArrays& arrays);
  DenseField(DenseField&&) noexcept;
  DenseField& operator=(DenseField&&) noexcept;
  ~DenseField();

  // Returns true once the field is complete.
  bool advance(std::uint64_t budget);
  bool steps_join_up() const;

 private:
  class Run;
  std::unique_ptr<Run> run_;
};

// The positions that the steps of a field of either form lead through, from `first` to an end. Throws for
// steps that no field has.
std::vector<std::int32_t> follow_steps(std::span<const std::int32_t> steps, std::size_t first);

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
