#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "daemon/pool/job.h"
#include "daemon/pool/outbox.h"

namespace astar::daemon {

// Independent items, such as the queries of a batch.
class Task {
 public:
  using Emit = std::function<void(Parcel)>;

  virtual ~Task() = default;
  virtual std::size_t size() const = 0;
  // Works through some of the items, on several threads at once. It emits parcels as they fill, and returns
  // the last one, which is sent after the task has been let go of.
  virtual Parcel work(std::size_t begin, std::size_t end, Job& job, const Emit& emit) = 0;
};

struct SpreadOptions {
  unsigned threads = 0;  // 0 for all of the pool's
  // Any thread may call these.
  std::function<bool()> cancelled;
  // Waits for a further task, and returns null when there is none. Calls never overlap. What it throws comes
  // out of `spread` once the tasks before have been sent.
  std::function<std::shared_ptr<Task>()> next_task;
  // Makes a `next_task` that is waiting return, when the work has failed.
  std::function<void()> interrupt;
};

// Does tasks on the calling thread and on helpers, and sends their parcels in the order of the items.
void spread(WorkPool& pool, std::shared_ptr<Task> first_task, const SpreadOptions& options);

}  // namespace astar::daemon
