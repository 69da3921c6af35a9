// Adding, changing and dropping maps.

#include <fmt/core.h>

#include <chrono>
#include <utility>

#include "daemon/service/handlers.h"
#include "wire/inline_map.h"
#include "wire/map_chunks.h"
#include "wire/query.h"

namespace astar::daemon {
namespace {

template <class Request>
Request read_first(Call& call, Reader<Request>& in) {
  Request request;
  if (!call.transfer(in, request)) reject("no map was sent");
  return request;
}

// The end of a stream looks the same whether the client finished or gave up.
void check_not_cancelled(Call& call) {
  if (call.cancelled()) fail(Fault::cancelled, "the upload was cancelled");
}

// `request` is the first message.
template <class Request>
AnyMap receive_chunks(Call& call, Reader<Request>& in, Request request) {
  MapStore& maps = call.resources().maps;
  Quota::Share memory = maps.begin_upload();
  wire::MapAssembler assembler;
  const std::size_t nodes = request.chunk().shape().graph().node_count();
  for (bool more = true; more; more = call.transfer(in, request)) {
    if (!request.has_chunk()) reject("every message of an upload must have a chunk");
    // A name takes a whole string's memory, however short it is on the wire.
    const v1::MapChunk& chunk = request.chunk();
    maps.reserve(memory, memory.size() + chunk.ByteSizeLong() + (chunk.names_size() * sizeof(std::string)));
    assembler.add(chunk);
  }
  check_not_cancelled(call);
  // A numbered node takes memory in the graph and none on the wire.
  maps.reserve(memory, memory.size() + (nodes * sizeof(NodeId)));
  return std::move(assembler).finish();
}

AnyMap receive_map(Call& call, Reader<v1::PutMapRequest>& in, v1::PutMapRequest request) {
  if (request.has_chunk()) return receive_chunks(call, in, std::move(request));
  std::optional<AnyMap> map = wire::inline_map_of(request);
  if (!map) reject("the map is missing: give a grid, a graph or a chunk");
  if (call.transfer(in, request))
    reject("an inline map must be the only message; send a larger map in chunks");
  check_not_cancelled(call);
  return std::move(*map);
}

}  // namespace

void upload_map(Call& call, Reader<v1::UploadMapRequest>& in, v1::UploadMapResponse& response) {
  AnyMap map = receive_chunks(call, in, read_first(call, in));
  *response.mutable_map() = info_of(summary_of(*call.resources().maps.put_unnamed(std::move(map))));
}

void release_map(Call& call, const v1::ReleaseMapRequest& request, v1::ReleaseMapResponse& /*response*/) {
  if (!MapStore::is_unnamed(request.name())) {
    reject("'{:.140}' is not a name from UploadMap; AdminService.RemoveMap removes named maps",
           request.name());
  }
  call.resources().maps.remove(request.name());
}

v1::MapInfo keep_map(Call& call, const v1::PutMapRequest& request, const std::function<AnyMap()>& receive) {
  MapStore& maps = call.resources().maps;
  // Copies, since `receive` may take the request for its own.
  const std::string name = request.name();  // NOLINT(*-unnecessary-copy-initialization)
  const std::string key = request.key();    // NOLINT(*-unnecessary-copy-initialization)
  Replacing replace(request.replace());
  if (request.has_expected_revision()) replace.revision = request.expected_revision();
  if (replace.revision && !replace.allowed) reject("expected_revision is only for a put with replace");
  maps.check_name(name, replace.allowed, key);
  v1::MapInfo map = info_of(maps.put(name, receive(), replace, key));
  call.resources().log(Severity::info, fmt::format("put map '{}' at revision {}, {} bytes", name,
                                                   map.revision(), map.bytes()));
  return map;
}

void put_map(Call& call, Reader<v1::PutMapRequest>& in, v1::PutMapResponse& response) {
  v1::PutMapRequest first = read_first(call, in);
  *response.mutable_map() = keep_map(call, first, [&] { return receive_map(call, in, std::move(first)); });
}

void edit_map(Call& call, const v1::EditMapRequest& request, v1::EditMapResponse& response) {
  const Edit edit = wire::from_wire(request.edit());
  ArcId first_added_arc = 0;
  response.set_revision(call.resources().maps.edit(request.name(), edit, request.key(), &first_added_arc));
  response.set_changes(edit.change_count());
  if (!edit.add_arcs.empty()) response.set_first_added_arc(first_added_arc);
}

// An index is built on threads of its own, beside the pool, since it cannot be cut into turns.
void prepare_map(Call& call, const v1::PrepareMapRequest& request, Writer<v1::PrepareMapResponse>& out) {
  Resources& resources = call.resources();
  const std::shared_ptr<LoadedMap> held = resources.maps.find(request.name(), request.min_revision());
  Quota::Share place(resources.preparations);
  if (!place.resize(1)) {
    fail(Fault::over_limit, "the daemon is at its limit of {} maps being prepared; try again",
         resources.limits.preparations);
  }

  constexpr double kProgressStep = 0.01;
  // A message, or asking whether the call is cancelled, can cost more than a step on a small map.
  constexpr std::chrono::milliseconds kQuietTime(5);
  Clock::time_point quiet_until;
  v1::PrepareMapResponse message;
  const auto report = [&](double fraction) {
    const Clock::time_point now = Clock::now();
    if (now < quiet_until) return true;
    quiet_until = now + kQuietTime;
    if (message.has_progress() && fraction < message.progress() + kProgressStep) {
      return !call.cancelled() && !held->retired();
    }
    message.set_progress(fraction);
    return call.transfer(out, message);
  };
  const IndexStatus index =
      resources.maps.prepare(held, {.moves = wire::from_wire(request.moves()),
                                    .threads = resources.pool.threads_for(request.threads()),
                                    .max_bytes = request.max_bytes(),
                                    .progress = report});
  *message.mutable_index() = info_of(index, held->snapshot()->map().has_move_rules());
  call.write(out, message);
  if (!MapStore::is_unnamed(held->name())) {
    resources.log(Severity::info, fmt::format("prepared map '{}', {} bytes", held->name(), index.bytes));
  }
}

void remove_map(Call& call, const v1::RemoveMapRequest& request, v1::RemoveMapResponse& response) {
  response.set_next_revision(call.resources().maps.remove(request.name(), request.key()));
  call.resources().log(Severity::info, fmt::format("removed map '{}'", request.name()));
}

}  // namespace astar::daemon
