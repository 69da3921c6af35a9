#include "solver/revision/revision.h"

#include <utility>

#include "solver/revision/derived.h"
#include "solver/revision/kept_states.h"
#include "solver/revision/priced_revisions.h"
#include "solver/revision/revision_index.h"

namespace astar {

Revision::Revision(AnyMap map, std::uint64_t number, std::shared_ptr<KeptStates> kept_states)
    : map_(std::move(map)),
      number_(number),
      kept_states_(std::move(kept_states)),
      derived_(std::make_unique<Derived>(*this)),
      priced_(std::make_unique<PricedRevisions>()) {
  map_->build_tables();
  for (auto& index : indexes_) index = std::make_unique<RevisionIndex>(*map_);
}

Revision::Revision(AnyMap map, std::uint64_t number)
    : Revision(std::move(map), number, std::make_shared<KeptStates>()) {}

Revision::Revision(const Revision& original)
    : Revision(original.map_, original.number_, original.kept_states_) {
  for (std::size_t rule = 0; rule < indexes_.size(); ++rule) indexes_[rule]->copy(*original.indexes_[rule]);
}

Revision::~Revision() = default;

std::size_t Revision::bytes() const {
  std::size_t total = map_->bytes() + map_->cache_bytes() + derived_->bytes() + priced_->bytes();
  for (const auto& index : indexes_) total += index->share_of_bytes();
  return total;
}

void Revision::release_unused() const {
  for (const auto& index : indexes_) index->release_unused();
}

void Revision::apply(const CheckedEdit& edit) {
  derived_->forget();  // first, since making room may move what plugins point to
  priced_->follow(edit, [&] {
    map_->make_room_for(edit);
    for (const auto& index : indexes_) index->note(edit);
    map_->apply(edit);
  });
  ++number_;
}

}  // namespace astar
