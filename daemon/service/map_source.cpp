#include "daemon/service/map_source.h"

#include "solver/fail.h"
#include "wire/inline_map.h"

namespace astar::daemon {

Snapshot resolve(const v1::MapSource& source, MapStore& maps) {
  if (source.has_name()) return maps.find(source.name(), source.min_revision())->snapshot();
  if (std::optional<AnyMap> map = wire::inline_map_of(source))
    return std::make_shared<Revision>(std::move(*map), 1);
  reject("'map' is missing: give a name, a grid or a graph");
}

}  // namespace astar::daemon
