#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "readers/format.h"

namespace astar::formats {

// The arcs of an adjacency matrix, whose entry in row i and column j is the weight from node i to node j.
class AdjacencyArcs {
 public:
  explicit AdjacencyArcs(const LoadOptions& options);

  // NaN is an entry with no value.
  void add(std::size_t row, std::size_t column, double entry);
  bool is_no_arc(double entry) const;
  const std::vector<Arc>& arcs() const { return arcs_; }

 private:
  bool undirected_;
  bool guesses_zero_;
  std::optional<double> no_arc_;  // the number that means so, beside infinity
  bool seen_zero_ = false;        // off the diagonal, like the next
  bool seen_other_gap_ = false;
  std::vector<Arc> arcs_;
};

}  // namespace astar::formats
