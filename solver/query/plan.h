#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "solver/method/a_star.h"
#include "solver/method/fallback.h"
#include "solver/method/index_lookup.h"
#include "solver/method/partial_path.h"

namespace astar {

// Holds the methods that could answer a Search's queries, and picks one for each.
class Plan {
 public:
  // Throws if the caller named an algorithm that cannot answer exactly.
  explicit Plan(QueryContext& query);

  Method& method_for(std::size_t goal_count);

 private:
  Method* own_method();
  Method& named_method();
  Method& quickest_method(std::size_t goal_count);

  QueryContext& query_;
  AStar a_star_;
  std::optional<IndexLookup> index_;
  std::unique_ptr<Method> own_;
  Fallback fallback_;
  PartialPath partial_;
  Method* fixed_ = &a_star_;  // null when the choice depends on the goals
};

}  // namespace astar
