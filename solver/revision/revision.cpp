#include "solver/revision/revision.h"

#include <utility>

#include "solver/revision/checked_edit.h"
#include "solver/revision/derived.h"

namespace astar {

Revision::Revision(Map map, std::uint64_t number)
    : map_(std::move(map)), number_(number), derived_(std::make_unique<Derived>(map_)) {}

Revision::~Revision() = default;

void Revision::apply(const CheckedEdit& edit) {
  // The large allocations come first, so that running out of memory leaves the revision as it was.
  for (const CellChange& change : edit.cells) {
    std::get<Grid>(map_).make_room_for(change.cost);
    derived_->make_room_for(change.cost);
  }
  derived_->forget();
  for (const CellChange& change : edit.cells) {
    std::get<Grid>(map_).fill(change.area, change.cost);
    derived_->refresh(change.area);
  }
  for (const auto& [arc, weight] : edit.weights) std::get<Graph>(map_).set_weight(arc, weight);
  ++number_;
}

}  // namespace astar
