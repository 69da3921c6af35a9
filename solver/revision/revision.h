#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "solver/map/map.h"

namespace astar {

class Derived;
class KeptStates;

// A map as it stood at one moment. It never changes while anyone holds it, and any thread may use it.
class Revision {
 public:
  // The revisions of one map are given the same `kept_states`.
  Revision(AnyMap map, std::uint64_t number, std::shared_ptr<KeptStates> kept_states = nullptr);
  Revision(const Revision&) = delete;
  Revision& operator=(const Revision&) = delete;
  ~Revision();

  const Map& map() const { return map_; }
  std::uint64_t number() const { return number_; }
  Derived& derived() const { return *derived_; }
  const std::shared_ptr<KeptStates>& kept_states() const { return kept_states_; }
  // With all that has been worked out from the map, but for the kept states.
  std::size_t bytes() const;

  // Becomes the next revision. Only for the sole holder.
  void apply(const CheckedEdit& edit);

 private:
  AnyMap map_;
  std::uint64_t number_;
  std::shared_ptr<KeptStates> kept_states_;
  std::unique_ptr<Derived> derived_;
};

using Snapshot = std::shared_ptr<const Revision>;

}  // namespace astar
