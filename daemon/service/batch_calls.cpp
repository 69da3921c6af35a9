// Many queries: in one request, or on a stream that stays open.

#include <utility>

#include "daemon/service/batch_task.h"
#include "daemon/service/handlers.h"
#include "daemon/service/relay.h"
#include "wire/query.h"
#include "wire/result.h"

namespace astar::daemon {
namespace {

template <class Response>
void send_answers(Call& call, Writer<Response>& out, v1::Answers& answers) {
  if (answers.has_failure()) call.resources().meter.query_failed(answers.failure().code());
  Response response;
  response.mutable_answers()->Swap(&answers);
  call.write(out, response);
}

// Turns the requests of a stream into tasks. Between them it holds no revision of a named map, so an idle
// stream does not make edits copy the map.
class BatchReader {
 public:
  BatchReader(Call& call, Reader<v1::StreamQueriesRequest>& in, Writer<v1::StreamQueriesResponse>& out)
      : call_(call), in_(in), out_(out) {}

  std::shared_ptr<Task> next_task() {
    v1::StreamQueriesRequest request;
    // A stream may rest between batches for as long as it likes, so this wait is not watched.
    if (!in_(request)) return nullptr;
    auto batch = std::make_shared<const v1::Batch>(std::move(*request.mutable_batch()));
    if (!replies_.send) {
      threads_ = batch->threads();
      replies_ = {batch->encoding(), batch->columns(),
                  [this](v1::Answers& answers) { send_answers(call_, out_, answers); }};
    }
    if (batch->has_options()) options_ = call_.cancellable(wire::from_wire(batch->options()));
    if (batch->has_map()) take_map(batch->map());
    const std::uint64_t first_query = std::exchange(queries_, queries_ + query_count(*batch));
    Resources& resources = call_.resources();
    if (std::shared_ptr<Worker> worker = resources.plugins.worker_for(options_.heuristic)) {
      return relay(call_, std::move(worker), with_inherited_fields(*batch), inline_map_, first_query,
                   replies_);
    }
    return std::make_shared<BatchTask>(resources.solver,
                                       inline_map_ ? inline_map_ : resolve(named_map_, call_), options_,
                                       batch, first_query, replies_);
  }

  unsigned threads() const { return threads_; }

 private:
  void take_map(const v1::MapSource& source) {
    inline_map_ = source.has_name() ? nullptr : resolve(source, call_);
    if (!inline_map_) named_map_ = source;
  }

  v1::Batch with_inherited_fields(v1::Batch batch) const {
    *batch.mutable_map() = named_map_;
    *batch.mutable_options() = wire::to_wire(options_);
    batch.set_encoding(replies_.encoding);
    batch.set_columns(replies_.columns);
    batch.set_threads(threads_);
    return batch;
  }

  Call& call_;
  Reader<v1::StreamQueriesRequest>& in_;
  Writer<v1::StreamQueriesResponse>& out_;
  BatchTask::Replies replies_{};
  unsigned threads_ = 0;
  v1::MapSource named_map_;
  Snapshot inline_map_;
  Options options_;
  std::uint64_t queries_ = 0;
};

}  // namespace

void batch_search(Call& call, const v1::BatchSearchRequest& request, Writer<v1::BatchSearchResponse>& out) {
  Resources& resources = call.resources();
  const v1::Batch& batch = request.batch();
  const BatchTask::Replies replies{batch.encoding(), batch.columns(), [&](v1::Answers& answers) {
                                     wire::throw_if_failed(answers);
                                     send_answers(call, out, answers);
                                   }};
  if (std::shared_ptr<Worker> worker = resources.plugins.worker_for(batch.options().heuristic())) {
    run_in_parallel(resources.pool, relay(call, std::move(worker), batch, nullptr, 0, replies),
                    {.cancelled = call.cancel_check()});
    return;
  }
  // The request outlives the task, which therefore need not own it.
  const std::shared_ptr<const v1::Batch> borrowed(std::shared_ptr<void>(), &batch);
  run_in_parallel(
      resources.pool,
      std::make_shared<BatchTask>(resources.solver, resolve(batch.map(), call),
                                  call.cancellable(wire::from_wire(batch.options())), borrowed, 0, replies),
      {.threads = batch.threads(), .cancelled = call.cancel_check()});
}

void stream_queries(Call& call, Reader<v1::StreamQueriesRequest>& in,
                    Writer<v1::StreamQueriesResponse>& out) {
  BatchReader reader(call, in, out);
  std::shared_ptr<Task> first = reader.next_task();
  if (!first) return;
  run_in_parallel(call.resources().pool, std::move(first),
                  {.threads = reader.threads(),
                   .cancelled = call.cancel_check(),
                   .next_task = [&reader] { return reader.next_task(); },
                   .interrupt = [&call] { call.cancel(); }});
}

}  // namespace astar::daemon
