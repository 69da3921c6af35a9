#include "daemon/service/map_source.h"

#include "solver/fail.h"
#include "wire/inline_map.h"

namespace astar::daemon {

Snapshot resolve(const v1::MapSource& source, MapStore& maps) {
  if (source.has_name()) return maps.find(source.name(), source.min_revision())->snapshot();
  if (source.has_grid()) return std::make_shared<Revision>(wire::from_wire(source.grid()), 1);
  if (source.has_graph()) return std::make_shared<Revision>(wire::from_wire(source.graph()), 1);
  reject("'map' is missing: give a name, a grid or a graph");
}

}  // namespace astar::daemon
