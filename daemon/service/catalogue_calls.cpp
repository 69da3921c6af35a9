// Reading what the daemon holds.

#include "daemon/service/handlers.h"
#include "wire/inline_map.h"
#include "wire/map_chunks.h"
#include "wire/query.h"

namespace astar::daemon {

Snapshot resolve(const v1::MapSource& source, const Call& call) {
  if (call.pinned()) return call.pinned();
  if (source.has_name()) return call.resources().maps.find(source.name(), source.min_revision())->snapshot();
  if (std::optional<AnyMap> map = wire::inline_map_of(source))
    return std::make_shared<Revision>(std::move(*map), 1);
  reject("'map' is missing: give a name, a grid or a graph");
}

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

void list_maps(Call& call, const v1::ListMapsRequest& /*request*/, v1::ListMapsResponse& response) {
  for (const MapSummary& map : call.resources().maps.list()) *response.add_maps() = info_of(map);
}

void describe_map(Call& call, const v1::DescribeMapRequest& request, v1::DescribeMapResponse& response) {
  const MapStore::Description latest = call.resources().maps.describe(request.name(), request.min_revision());
  *response.mutable_map() = info_of(latest.summary);
  response.set_unconfirmed(!latest.confirmed);
}

void download_map(Call& call, const v1::DownloadMapRequest& request, Writer<v1::DownloadMapResponse>& out) {
  const Snapshot revision =
      call.resources().maps.snapshot_for_export(request.name(), request.min_revision(), call.checkpoint());
  v1::DownloadMapResponse message;
  message.set_revision(revision->number());
  wire::write_chunks(revision->map(), [&](v1::MapChunk& chunk) {
    message.mutable_chunk()->Swap(&chunk);
    call.write(out, message);
    return true;
  });
}

}  // namespace astar::daemon
