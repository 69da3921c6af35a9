#include "daemon/service/map_info.h"

#include "wire/map_chunks.h"
#include "wire/query.h"

namespace astar::daemon {

v1::IndexInfo info_of(const IndexStatus& index, bool has_move_rules) {
  v1::IndexInfo info;
  if (has_move_rules) info.set_moves(wire::to_wire(index.moves));
  info.set_ready(index.ready);
  info.set_bytes(index.bytes);
  return info;
}

v1::MapInfo info_of(const MapSummary& map) {
  v1::MapInfo info;
  info.set_name(map.name);
  info.set_revision(map.revision);
  info.mutable_shape()->ParseFromString(map.outline.shape);
  info.set_bytes(map.outline.bytes);
  for (const IndexStatus& index : map.indexes)
    *info.add_indexes() = info_of(index, wire::has_move_rules(info.shape()));
  return info;
}

}  // namespace astar::daemon
