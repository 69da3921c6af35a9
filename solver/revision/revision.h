#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "solver/map/map.h"

namespace astar {

class Derived;
class KeptStates;
class PricedRevisions;
class RevisionIndex;

// A map as it stood at one moment. It never changes while anyone holds it, and any thread may use it.
class Revision {
 public:
  Revision(AnyMap map, std::uint64_t number);
  Revision(const Revision& original);
  Revision& operator=(const Revision&) = delete;
  ~Revision();

  const Map& map() const { return map_; }
  std::uint64_t number() const { return number_; }
  Derived& derived() const { return *derived_; }
  PricedRevisions& priced() const { return *priced_; }
  RevisionIndex& index(Moves moves) const { return *indexes_[static_cast<int>(moves)]; }
  const std::shared_ptr<KeptStates>& kept_states() const { return kept_states_; }
  // With all that has been worked out from the map, but for the kept states.
  std::size_t bytes() const;

  // Frees the working memory of indexes that no search has used since the last call.
  void release_unused() const;

  // Becomes the next revision. Only for the sole holder.
  void apply(const CheckedEdit& edit);

 private:
  Revision(AnyMap map, std::uint64_t number, std::shared_ptr<KeptStates> kept_states);

  AnyMap map_;
  std::uint64_t number_;
  std::shared_ptr<KeptStates> kept_states_;
  std::unique_ptr<Derived> derived_;
  std::unique_ptr<PricedRevisions> priced_;
  std::array<std::unique_ptr<RevisionIndex>, kMoveRules> indexes_;
};

using Snapshot = std::shared_ptr<const Revision>;

}  // namespace astar
