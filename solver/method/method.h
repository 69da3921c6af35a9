#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "solver/method/options.h"
#include "solver/search/progress.h"

namespace astar {

enum class Outcome : std::uint8_t { found, partial, unreachable, start_blocked, goal_blocked, limit_reached };

// The enumerator's own name.
std::string_view name_of(Outcome outcome);

// What a reply says about the method that answered.
struct MethodInfo {
  Algorithm algorithm = Algorithm::astar;  // never `automatic`
  std::string heuristic;                   // "callback" for a callback; empty when none is used
  std::optional<Moves> moves;              // on a map that has move rules
  bool exact = false;                      // whether a path that it finds is a cheapest one
};

// One way of answering queries. A method is made for a QueryContext, where it finds each query's ends and
// leaves the route that it found.
class Method {
 public:
  virtual ~Method() = default;
  virtual MethodInfo info() const = 0;

  // What keeps it from answering these queries exactly, in words that follow "cannot take". Empty if nothing.
  virtual std::string_view obstacle() const { return {}; }
  // Whether `auto` should prefer it to A*. It may say so in spite of an obstacle that only raises costs; its
  // route then stands if it `is_exact_for` that route, and otherwise A* starts over.
  virtual bool is_worth_trying(std::size_t /*goal_count*/) const { return true; }
  virtual bool is_exact_for(const Path& /*route*/) const { return true; }

  // For cost matrices: how many queries it answers in the time that Dijkstra's search takes for a whole row,
  // and the index that it answers from, if any.
  virtual std::size_t queries_per_flood() const { return 2; }
  virtual const Index* index() const { return nullptr; }

  virtual void begin() = 0;
  // Works for about as long as `budget` expansions of A* take, or less. Returns the outcome once it is known.
  virtual std::optional<Outcome> advance(std::uint64_t budget) = 0;
  // Of the search that is under way, if any.
  virtual Progress progress() const { return {}; }
  virtual Path best_route() const { return {}; }
};

// A method that runs others, one after another.
class CompoundMethod : public Method {
 public:
  MethodInfo info() const override { return current_->info(); }
  Progress progress() const override { return current_->progress(); }
  Path best_route() const override { return current_->best_route(); }

  // Sets the method that it begins with.
  Method& around(Method& first) {
    current_ = first_ = &first;
    return *this;
  }

 protected:
  void switch_to(Method& next) { (current_ = &next)->begin(); }

  Method* first_ = nullptr;
  Method* current_ = nullptr;
};

}  // namespace astar
