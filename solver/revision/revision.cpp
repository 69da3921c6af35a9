#include "solver/revision/revision.h"

#include <utility>

#include "solver/revision/derived.h"
#include "solver/revision/kept_states.h"

namespace astar {

Revision::Revision(AnyMap map, std::uint64_t number, std::shared_ptr<KeptStates> kept_states)
    : map_(std::move(map)),
      number_(number),
      kept_states_(kept_states ? std::move(kept_states) : std::make_shared<KeptStates>()),
      derived_(std::make_unique<Derived>(*this)) {
  map_->build_tables();
}

Revision::~Revision() = default;

std::size_t Revision::bytes() const { return map_->bytes() + map_->cache_bytes() + derived_->bytes(); }

void Revision::apply(const CheckedEdit& edit) {
  derived_->forget();  // first, since making room may move what plugins point to
  map_->make_room_for(edit);
  map_->apply(edit);
  ++number_;
}

}  // namespace astar
