#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "daemon/pool/job.h"
#include "daemon/pool/reorder_buffer.h"

namespace astar::daemon {

// Independent items, such as the queries of a batch.
class Task {
 public:
  using Emit = std::function<void(PendingReply)>;

  virtual ~Task() = default;
  virtual std::size_t size() const = 0;
  // Works through some of the items, on several threads at once. It emits replies as they fill, and returns
  // the last one, which is sent after the task has been released.
  virtual PendingReply work(std::size_t begin, std::size_t end, Job& job, const Emit& emit) = 0;
};

struct ParallelOptions {
  unsigned threads = 0;  // 0 for all of the pool's
  // Any thread may call these.
  std::function<bool()> cancelled;
  // Waits for a further task, and returns null when there is none. Calls never overlap. What it throws comes
  // out of `run_in_parallel` once the tasks before have been sent.
  std::function<std::shared_ptr<Task>()> next_task;
  // Makes a `next_task` that is waiting return, when the work has failed.
  std::function<void()> interrupt;
};

// Does tasks on the calling thread and on helpers, and sends their replies in the order of the items.
void run_in_parallel(WorkPool& pool, std::shared_ptr<Task> first_task, const ParallelOptions& options);

}  // namespace astar::daemon
