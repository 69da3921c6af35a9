#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "solver/index/changes.h"
#include "solver/revision/revision.h"

namespace astar {

// Makes each revision of a map from an earlier one that nobody holds, so that an edit costs what it changes
// and not the size of the map. Any thread may use it.
class RevisionChain {
 public:
  RevisionChain(AnyMap map, std::uint64_t first_revision);

  Snapshot latest() const;
  std::uint64_t edit(const Edit& edit, ArcId* first_added_arc);

  // The latest revision, and the edits that come after it for as long as this is held.
  struct Watch {
    Snapshot revision;
    Changes since;
  };
  std::shared_ptr<Watch> watch();
  // Gives the latest revision an index that was built for the watched one.
  void set_index(Moves moves, std::unique_ptr<Index> index, const Watch& watch);

  // As in LiveMap.
  std::size_t bytes() const;
  void shed();

 private:
  // An earlier revision that was held when an edit came, and the edits that it lacks.
  struct Spare {
    std::shared_ptr<Revision> revision;
    std::vector<std::shared_ptr<const CheckedEdit>> missed;
    std::size_t missed_work = 0;
  };

  std::shared_ptr<Revision> take_copy();

  mutable std::mutex edit_mutex_;
  mutable std::mutex latest_mutex_;
  std::shared_ptr<Revision> latest_;
  std::vector<std::weak_ptr<Watch>> watches_;
  std::vector<Spare> spares_;  // oldest first
};

}  // namespace astar
