#pragma once

#include <cstddef>
#include <memory>

#include "solver/method/a_star.h"
#include "solver/method/fallback.h"
#include "solver/method/head_start.h"
#include "solver/method/index_lookup.h"
#include "solver/method/partial_path.h"

namespace astar {

// Holds the methods that could answer a Search's queries, and picks one for each.
class Plan {
 public:
  // Throws if the caller named an algorithm that cannot answer exactly.
  explicit Plan(QueryContext& query);

  // A caller who is about to make many such queries says how many.
  Method& method_for(std::size_t goal_count, std::uint64_t queries = 1);
  // Whether the caller named a method other than the search loop over the map's arcs.
  bool is_held_to_own_method() const { return fixed_ != nullptr && fixed_ != &a_star_; }
  // Whether a query from each start is better than one search from them all.
  bool takes_starts_in_turn(std::size_t start_count, std::size_t goal_count);
  // For when a query has ended.
  void learn();

 private:
  Method* own_method();
  Method& unindexed_search(std::size_t goal_count);
  Method* guided_search(std::size_t goal_count);
  Method& named_method();
  Method& plain_method(std::size_t goal_count);
  Method* indexed_method(std::size_t goal_count);
  Method& quickest_method(std::size_t goal_count, std::uint64_t queries);

  QueryContext& query_;
  AStar a_star_;
  RevisionIndex& index_;
  RevisionIndex::Lease lease_;
  bool was_refused_ = false;  // the index, which is behind the edits
  IndexLookup lookup_;
  std::unique_ptr<Method> guided_;
  std::unique_ptr<Method> own_;
  std::unique_ptr<Method> quick_;
  std::unique_ptr<Method> with_landmarks_;
  Fallback plain_fallback_;
  Fallback indexed_fallback_;
  HeadStart head_start_;
  PartialPath partial_;
  Method* fixed_ = &a_star_;  // null when the choice depends on the goals
};

}  // namespace astar
