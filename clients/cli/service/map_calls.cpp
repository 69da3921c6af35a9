#include <fmt/core.h>

#include <random>
#include <utility>

#include "clients/cli/service/connection.h"
#include "clients/cli/text/terminal.h"
#include "json/catalogue.h"
#include "solver/fail.h"
#include "wire/map_chunks.h"
#include "wire/query.h"

namespace astar::cli {
namespace {

template <class Request>
Request request_for(const std::string& name) {
  Request request;
  request.set_name(name);
  return request;
}

// With a key, a change that is sent again is made once.
template <class Request>
Request change_to(const std::string& name) {
  auto request = request_for<Request>(name);
  std::random_device random;
  request.set_key(fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random()));
  return request;
}

IndexStatus index_from(const v1::IndexInfo& index) {
  return {wire::from_wire(index.moves()).value_or(Moves::four), index.ready(), index.bytes()};
}

MapInfo map_info_from(const v1::MapInfo& map) {
  MapInfo info = {map.name(), map.revision(), Shape::of(map.shape()), map.bytes(), {}, json_of(map)};
  for (const v1::IndexInfo& index : map.indexes()) info.indexes.push_back(index_from(index));
  return info;
}

template <class Request>
grpc::Status send_chunks(Connection& connection, const Map& map, Request request,
                         grpc::ClientWriter<Request>& writer) {
  wire::write_chunks(map, [&](v1::MapChunk& chunk) {
    *request.mutable_chunk() = std::move(chunk);
    connection.check_understood(request);
    return writer.Write(request);
  });
  writer.WritesDone();
  return writer.Finish();
}

}  // namespace

std::vector<MapInfo> Service::maps() const {
  const auto response = connection_->ask(*connection_->search, &SearchStub::ListMaps, v1::ListMapsRequest());
  std::vector<MapInfo> maps;
  for (const v1::MapInfo& map : response.maps()) maps.push_back(map_info_from(map));
  return maps;
}

// Every command on a kept map begins here, and so sees what earlier commands changed through any replica.
MapInfo Service::describe(const std::string& name) const {
  auto request = request_for<v1::DescribeMapRequest>(name);
  std::uint64_t& revision = connection_->revisions[name];
  request.set_min_revision(revision);
  v1::DescribeMapResponse latest = connection_->ask(*connection_->search, &SearchStub::DescribeMap, request);

  // That replica is cut off from the database. Without the name in a header, a balancer takes the others in
  // turn.
  constexpr int kOtherReplicas = 8;
  for (int asked = 0; latest.unconfirmed() && asked < kOtherReplicas; ++asked) {
    grpc::ClientContext context;
    v1::DescribeMapResponse other;
    request.set_min_revision(latest.map().revision());
    const grpc::Status status = connection_->search->DescribeMap(&context, request, &other);
    if (status.error_code() == grpc::StatusCode::NOT_FOUND) connection_->check(status);
    if (status.ok()) latest = std::move(other);
  }
  revision = latest.map().revision();
  if (latest.unconfirmed()) {
    complain(
        fmt::format("the daemon cannot reach its database, so revision {} may not be the latest", revision));
  }
  return map_info_from(latest.map());
}

AnyMap Service::download(const std::string& name) const {
  if (connection_->revisions[name] == 0) describe(name);
  auto request = request_for<v1::DownloadMapRequest>(name);
  request.set_min_revision(connection_->revisions[name]);
  wire::MapAssembler assembler;
  connection_->listen(
      *connection_->search, &SearchStub::DownloadMap, request, [&] { assembler = {}; },
      [&](const v1::DownloadMapResponse& response) { assembler.add(response.chunk()); });
  return std::move(assembler).finish();
}

Upload Service::upload(AnyMap map, std::span<const SavedIndex> indexes) const {
  if (connection_->own_server) {
    MapInfo info = {.shape = Shape::of(map)};
    info.name = connection_->own_server->hold(std::move(map), indexes);
    return {info, connection_->own_server->share(info.name)};
  }
  v1::UploadMapResponse response;
  connection_->check(connection_->with_retries({}, [&](grpc::ClientContext& context) {
    return send_chunks(*connection_, map, v1::UploadMapRequest(),
                       *connection_->search->UploadMap(&context, &response));
  }));
  return {map_info_from(response.map()), std::move(map).shared()};
}

void Service::release(const std::string& name) const {
  // If this fails, the map expires by itself.
  grpc::ClientContext context;
  context.set_deadline(std::chrono::system_clock::now() + std::chrono::seconds(2));
  v1::ReleaseMapResponse response;
  connection_->search->ReleaseMap(&context, request_for<v1::ReleaseMapRequest>(name), &response);
}

MapInfo Service::put(const std::string& name, const Map& map, bool replace) const {
  auto request = change_to<v1::PutMapRequest>(name);
  request.set_replace(replace);
  v1::PutMapResponse response;
  const grpc::Status status = connection_->with_retries(name, [&](grpc::ClientContext& context) {
    return send_chunks(*connection_, map, request, *connection_->admin->PutMap(&context, &response));
  });
  if (status.error_code() == grpc::StatusCode::ALREADY_EXISTS) {
    fail(Fault::conflict, "there is already a map called '{}'; add --replace to put this one over it", name);
  }
  connection_->check(status);
  return map_info_from(response.map());
}

Edited Service::edit(const std::string& name, const Edit& edit) const {
  auto request = change_to<v1::EditMapRequest>(name);
  *request.mutable_edit() = wire::to_wire(edit);
  const auto response = connection_->ask(*connection_->admin, &AdminStub::EditMap, request);
  return {response.revision(), response.first_added_arc()};
}

IndexStatus Service::prepare(const std::string& name, const PrepareOptions& options) const {
  auto request = request_for<v1::PrepareMapRequest>(name);
  request.set_moves(wire::to_wire(options.moves));
  request.set_threads(options.threads);
  request.set_max_bytes(options.max_bytes);
  request.set_min_revision(connection_->revisions[name]);
  IndexStatus index;
  connection_->listen(
      *connection_->admin, &AdminStub::PrepareMap, request, [] {},
      [&](const v1::PrepareMapResponse& response) {
        if (response.has_index()) {
          index = index_from(response.index());
        } else if (!options.progress(response.progress())) {
          fail(Fault::cancelled, "preparing was cancelled");
        }
      });
  return index;
}

void Service::remove(const std::string& name) const {
  connection_->ask(*connection_->admin, &AdminStub::RemoveMap, change_to<v1::RemoveMapRequest>(name));
}

}  // namespace astar::cli
