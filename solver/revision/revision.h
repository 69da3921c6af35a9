#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "solver/map/map.h"

namespace astar {

class Derived;
struct CheckedEdit;

// A map as it stood at one moment. It never changes while anyone holds it, and any thread may use it.
class Revision {
 public:
  Revision(Map map, std::uint64_t number);
  Revision(const Revision&) = delete;
  Revision& operator=(const Revision&) = delete;
  ~Revision();

  const Map& map() const { return map_; }
  std::uint64_t number() const { return number_; }
  // What searches have worked out from this revision and share: components, plugin state, indexes.
  Derived& derived() const { return *derived_; }
  // The memory that a revision of a map takes at first, and what this one has come to take.
  static std::size_t bytes_for(const Map& map);
  std::size_t bytes() const;
  // What a revision of the map would take at first after this edit.
  static std::size_t bytes_for(const Map& map, const CheckedEdit& edit);

  // Becomes the next revision. Only for the sole holder.
  void apply(const CheckedEdit& edit);

 private:
  Map map_;
  std::uint64_t number_;
  std::unique_ptr<Derived> derived_;
};

using Snapshot = std::shared_ptr<const Revision>;

}  // namespace astar
