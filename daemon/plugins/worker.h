#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "astar/v1/admin_service.grpc.pb.h"
#include "astar/v1/search_service.grpc.pb.h"
#include "daemon/plugins/worker_process.h"
#include "daemon/store/map_store.h"

namespace astar::daemon {

// A map inside a worker. It stays there for as long as anything holds this, which must not outlive the
// worker.
struct MapCopy {
  std::string name;
  // What to add to the worker's revision numbers to get the daemon's.
  std::uint64_t revision_offset = 0;
};

// A worker process as a gRPC server, with copies of the maps that it has been asked about. Any thread may use
// it.
class Worker {
 public:
  Worker(const LibraryCopy& library, const WorkerContext& context);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  const WorkerProcess& process() const { return process_; }
  v1::SearchService::Stub& searching() { return *searching_; }
  // Throws the failure of a call: the worker's own answer, or Fault::heuristic if it has died.
  void check(const grpc::Status& status);

  // Brings the copy up to the map's latest revision, by replaying edits where it can.
  std::shared_ptr<const MapCopy> copy_of(const std::shared_ptr<LoadedMap>& held);
  // For a map that never changes.
  std::shared_ptr<const MapCopy> copy_of(const Snapshot& revision);
  // Drops the copies of maps that the daemon has let go of or that lie unused, and then the least recently
  // used, until the rest leave room for searching.
  void trim_copies();

 private:
  struct Slot;

  std::shared_ptr<Slot> slot_for(const std::shared_ptr<const void>& original);
  void upload(const Revision& revision, Slot& slot);
  void replay(const std::vector<Edit>& edits, Slot& slot);
  void release(const std::string& name);

  const Limits& limits_;
  WorkerProcess process_;
  std::unique_ptr<v1::SearchService::Stub> searching_;
  std::unique_ptr<v1::AdminService::Stub> admin_;
  bool closing_ = false;
  std::mutex slots_mutex_;
  std::map<std::weak_ptr<const void>, std::shared_ptr<Slot>, std::owner_less<>> slots_;
};

}  // namespace astar::daemon
