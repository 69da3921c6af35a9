#include "solver/revision/revision.h"

#include <utility>

#include "solver/revision/derived.h"

namespace astar {

Revision::Revision(AnyMap map, std::uint64_t number)
    : map_(std::move(map)), number_(number), derived_(std::make_unique<Derived>(*map_)) {
  map_->build_tables();
}

Revision::~Revision() = default;

std::size_t Revision::bytes() const { return map_->bytes() + map_->cache_bytes() + derived_->bytes(); }

void Revision::apply(const CheckedEdit& edit) {
  map_->make_room_for(edit);
  derived_->forget();
  map_->apply(edit);
  ++number_;
}

}  // namespace astar
