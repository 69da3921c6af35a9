#include "solver/revision/revision.h"

#include <algorithm>
#include <utility>

#include "solver/revision/checked_edit.h"
#include "solver/revision/derived.h"

namespace astar {
namespace {

std::size_t own_bytes(const Map& map) {
  return std::visit([](const auto& kind) { return kind.bytes(); }, map);
}

}  // namespace

Revision::Revision(Map map, std::uint64_t number)
    : map_(std::move(map)), number_(number), derived_(std::make_unique<Derived>(map_)) {}

Revision::~Revision() = default;

std::size_t Revision::bytes_for(const Map& map) { return own_bytes(map) + Derived::bytes_for(map); }

std::size_t Revision::bytes_for(const Map& map, const CheckedEdit& edit) {
  std::size_t growth = 0;
  for (const CellChange& change : edit.cells)
    growth = std::max(growth, std::get<Grid>(map).growth_for(change.cost));
  return bytes_for(map) + growth;
}

std::size_t Revision::bytes() const { return own_bytes(map_) + derived_->bytes(); }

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
