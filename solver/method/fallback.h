#pragma once

#include "solver/method/query_context.h"

namespace astar {

// First tries a quick method that overlooks avoided nodes or dear cells. Those make no other path cheaper, so
// a route that meets none of them is a cheapest one. Otherwise the exact method starts over.
class Fallback final : public CompoundMethod {
 public:
  explicit Fallback(QueryContext& query) : query_(query) {}

  Method& between(Method& quick, Method& exact) {
    exact_ = &exact;
    return around(quick);
  }

  void begin() override { switch_to(*first_); }

  std::optional<Outcome> advance(std::uint64_t budget) override {
    const std::optional<Outcome> outcome = current_->advance(budget);
    if (outcome != Outcome::found || current_->is_exact_for(query_.route)) return outcome;
    switch_to(*exact_);
    return std::nullopt;
  }

  // Callers may start along this route, so it must not lead through what they avoid.
  Path best_route() const override {
    const Path route = current_->best_route();
    return query_.view->allows(route) ? route : Path{{query_.start}};
  }

 private:
  QueryContext& query_;
  Method* exact_ = nullptr;
};

}  // namespace astar
