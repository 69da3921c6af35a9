#pragma once

// Calls that name a contained heuristic. Its worker answers them whole, and the replies are passed on.

#include <cstdint>
#include <memory>

#include "daemon/plugins/worker.h"
#include "daemon/service/batch_task.h"
#include "daemon/service/handlers.h"

namespace astar::daemon {

void relay(Call& call, Worker& worker, v1::SearchRequest request, v1::SearchResponse& response);
void relay(Call& call, Worker& worker, v1::StreamSearchRequest request,
           Writer<v1::StreamSearchResponse>& out);

// A task that has a worker answer the batch. The batch must name its options, and its map unless `inline_map`
// is set. Throws for a bad map or bad options. If the worker dies, each query that is left gets a failure.
std::shared_ptr<Task> relay(Call& call, std::shared_ptr<Worker> worker, v1::Batch batch,
                            const Snapshot& inline_map, std::uint64_t first_query,
                            const BatchTask::Replies& replies);

}  // namespace astar::daemon
