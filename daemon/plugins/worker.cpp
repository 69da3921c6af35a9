#include "daemon/plugins/worker.h"

#include <grpcpp/create_channel_posix.h>

#include <algorithm>
#include <climits>
#include <utility>
#include <vector>

#include "solver/fail.h"
#include "wire/map_chunks.h"
#include "wire/query.h"
#include "wire/status.h"

namespace astar::daemon {

struct Worker::Slot {
  std::mutex mutex;  // guards the next two
  std::shared_ptr<const MapCopy> copy;
  std::uint64_t revision = 0;
  std::atomic<std::size_t> bytes = 0;
  std::chrono::steady_clock::time_point last_used;  // under slots_mutex_
};

Worker::Worker(const LibraryCopy& library, const WorkerContext& context)
    : limits_(context.limits), process_(library, context) {
  // The channel cannot reconnect, so nothing may close it.
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_CLIENT_IDLE_TIMEOUT_MS, INT_MAX);
  const auto channel =
      grpc::CreateCustomInsecureChannelFromFd("worker", process_.take_connection().release(), arguments);
  searching_ = v1::SearchService::NewStub(channel);
  admin_ = v1::AdminService::NewStub(channel);
}

Worker::~Worker() {
  closing_ = true;
  slots_.clear();
}

void Worker::check(const grpc::Status& status) {
  if (status.ok()) return;
  if (status.error_code() == grpc::StatusCode::UNAVAILABLE || !process_.alive()) {
    throw Error(Fault::heuristic, process_.failure_message());
  }
  throw wire::StatusError(status.error_code(), status.error_message());
}

std::shared_ptr<Worker::Slot> Worker::slot_for(const std::shared_ptr<const void>& original) {
  const std::scoped_lock lock(slots_mutex_);
  std::shared_ptr<Slot>& slot = slots_[original];
  if (!slot) slot = std::make_shared<Slot>();
  slot->last_used = std::chrono::steady_clock::now();
  return slot;
}

std::shared_ptr<const MapCopy> Worker::copy_of(const std::shared_ptr<LoadedMap>& held) {
  // An edit takes about as long to send as this much of a map.
  constexpr std::size_t kBytesPerEdit = 4096;
  const std::shared_ptr<Slot> slot = slot_for(held);
  const std::scoped_lock lock(slot->mutex);
  Snapshot latest = held->snapshot();
  if (slot->copy && slot->revision == latest->number()) return slot->copy;
  const auto edits = held->recent_edits().between(slot->revision, latest->number());
  if (slot->copy && edits && edits->size() <= 1 + (slot->bytes / kBytesPerEdit)) {
    latest.reset();  // holding it would make an edit that comes meanwhile copy the map
    replay(*edits, *slot);
  } else {
    upload(*latest, *slot);
  }
  return slot->copy;
}

std::shared_ptr<const MapCopy> Worker::copy_of(const Snapshot& revision) {
  const std::shared_ptr<Slot> slot = slot_for(revision);
  const std::scoped_lock lock(slot->mutex);
  if (!slot->copy) upload(*revision, *slot);
  return slot->copy;
}

void Worker::upload(const Revision& revision, Slot& slot) {
  slot.copy.reset();
  slot.bytes = revision.map().bytes();
  trim_copies();

  grpc::ClientContext context;
  v1::UploadMapResponse response;
  const auto writer = searching_->UploadMap(&context, &response);
  v1::UploadMapRequest request;
  wire::write_chunks(revision.map(), [&](v1::MapChunk& chunk) {
    request.mutable_chunk()->Swap(&chunk);
    return writer->Write(request);
  });
  writer->WritesDone();
  check(writer->Finish());
  slot.revision = revision.number();
  slot.copy = {new MapCopy{response.map().name(), revision.number() - response.map().revision()},
               [this](const MapCopy* copy) {
                 release(copy->name);
                 delete copy;
               }};
}

void Worker::replay(const std::vector<Edit>& edits, Slot& slot) {
  // The slot gets its copy back only if every edit arrives.
  std::shared_ptr<const MapCopy> copy = std::move(slot.copy);
  for (const Edit& edit : edits) {
    v1::EditMapRequest request;
    request.set_name(copy->name);
    *request.mutable_edit() = wire::to_wire(edit);
    request.mutable_edit()->set_expected_revision(slot.revision++ - copy->revision_offset);
    grpc::ClientContext context;
    v1::EditMapResponse response;
    check(admin_->EditMap(&context, request, &response));
  }
  slot.copy = std::move(copy);
}

// Nobody needs the answer, and a plugin that hangs in close_map must not hold up the housekeeper.
void Worker::release(const std::string& name) {
  if (closing_ || !process_.alive()) return;
  v1::ReleaseMapRequest request;
  request.set_name(name);
  grpc::ClientContext context;
  context.set_deadline(std::chrono::system_clock::now() + std::chrono::seconds(2));
  v1::ReleaseMapResponse response;
  std::ignore = searching_->ReleaseMap(&context, request, &response);
}

void Worker::trim_copies() {
  std::vector<std::shared_ptr<Slot>> dropped;  // released after the lock
  const std::scoped_lock lock(slots_mutex_);
  std::vector<decltype(slots_)::iterator> newest_first;
  for (auto entry = slots_.begin(); entry != slots_.end(); ++entry) newest_first.push_back(entry);
  std::ranges::sort(newest_first, std::greater(), [](auto entry) { return entry->second->last_used; });

  const auto too_old = std::chrono::steady_clock::now() - limits_.unnamed_map_idle;
  std::size_t kept_bytes = 0;
  for (const auto entry : newest_first) {
    const Slot& slot = *entry->second;
    const bool fits = kept_bytes == 0 || kept_bytes + slot.bytes <= limits_.plugin_bytes / 4;
    if (fits && !entry->first.expired() && slot.last_used > too_old) {
      kept_bytes += slot.bytes;
    } else {
      dropped.push_back(std::move(entry->second));
      slots_.erase(entry);
    }
  }
}

}  // namespace astar::daemon
