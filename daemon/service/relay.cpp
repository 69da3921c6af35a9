#include "daemon/service/relay.h"

#include <utility>
#include <vector>

namespace astar::daemon {
namespace {

// Points a request at the worker's copy of its map. An inline map travels as it is.
std::shared_ptr<const MapCopy> redirect(Call& call, Worker& worker, v1::MapSource& source) {
  if (!source.has_name()) return std::make_shared<MapCopy>();
  const std::shared_ptr<LoadedMap> held = call.resources().maps.find(source.name(), source.min_revision());
  std::shared_ptr<const MapCopy> copy = worker.copy_of(held);
  // The caller will name the answer's nodes from the revision that it pinned.
  if (call.pinned() && call.pinned() != held->snapshot()) copy = worker.copy_of(call.pinned());
  source.Clear();
  source.set_name(copy->name);
  return copy;
}

template <class Message>
void renumber(Message& message, const MapCopy& copy) {
  message.set_revision(message.revision() + copy.revision_offset);
}

// It has one item, since the worker spreads the batch over its own threads.
class RelayedBatch final : public Task {
 public:
  RelayedBatch(Call& call, std::shared_ptr<Worker> worker, v1::Batch batch, const Snapshot& inline_map,
               std::uint64_t first_query, const BatchTask::Replies& replies)
      : worker_(std::move(worker)),
        first_query_(first_query),
        queries_(query_count(batch)),
        replies_(replies),
        context_(call.onward_context()) {
    // A bad map or option must end the stream with its own status, which only an exception from this
    // constructor does. So it waits for the worker's first reply.
    try {
      copy_ = inline_map ? worker_->copy_of(inline_map) : redirect(call, *worker_, *batch.mutable_map());
      if (inline_map) {
        batch.clear_map();
        batch.mutable_map()->set_name(copy_->name);
      }
      v1::StreamQueriesRequest request;
      *request.mutable_batch() = std::move(batch);
      stream_ = worker_->searching().StreamQueries(context_.get());
      stream_->WriteLast(request, {});
      has_reply_ = read();
    } catch (const Error& error) {
      if (error.fault() != Fault::heuristic) throw;
      failure_ = status_of_current_exception();
    }
  }

  std::size_t size() const override { return 1; }

  PendingReply work(std::size_t /*begin*/, std::size_t /*end*/, Job& /*job*/, const Emit& emit) override {
    for (; has_reply_; has_reply_ = read_or_note_failure()) pass_on(*reply_.mutable_answers(), emit);
    for (; answered_ < queries_; ++answered_) {
      v1::Answers answers;
      answers.set_first_query(answered_);
      answers.mutable_failure()->set_code(failure_.error_code());
      answers.mutable_failure()->set_message(failure_.error_message());
      emit(reply(std::move(answers)));
    }
    return {};
  }

 private:
  bool read() {
    if (stream_->Read(&reply_)) return true;
    worker_->check(stream_->Finish());
    return false;
  }

  bool read_or_note_failure() {
    try {
      return read();
    } catch (const Error& error) {
      if (error.fault() == Fault::cancelled) throw;
      failure_ = status_of_current_exception();
      return false;
    }
  }

  void pass_on(v1::Answers& answers, const Emit& emit) {
    for (v1::Result& result : *answers.mutable_results()) renumber(result, *copy_);
    if (answers.has_columns()) renumber(*answers.mutable_columns(), *copy_);
    const std::uint64_t count =
        answers.results_size() + answers.columns().outcomes_size() + answers.has_failure();
    answered_ += count;
    // The parts of a path are held back until its result has come, in case the worker dies in between.
    unsent_.push_back(reply(std::move(answers)));
    if (count == 0) return;
    for (PendingReply& unsent : std::exchange(unsent_, {})) emit(std::move(unsent));
  }

  PendingReply reply(v1::Answers answers) const {
    answers.set_first_query(first_query_ + answers.first_query());
    const std::size_t bytes = answers.ByteSizeLong();
    return {[&replies = replies_, answers = std::move(answers)]() mutable { replies.send(answers); }, bytes};
  }

  std::shared_ptr<Worker> worker_;
  std::shared_ptr<const MapCopy> copy_;
  std::uint64_t first_query_;
  std::uint64_t queries_;
  const BatchTask::Replies& replies_;
  std::shared_ptr<grpc::ClientContext> context_;  // cancels the worker's call when it goes
  std::unique_ptr<grpc::ClientReaderWriter<v1::StreamQueriesRequest, v1::StreamQueriesResponse>> stream_;
  v1::StreamQueriesResponse reply_;
  bool has_reply_ = false;
  std::vector<PendingReply> unsent_;
  std::uint64_t answered_ = 0;
  grpc::Status failure_{grpc::StatusCode::INTERNAL, "a worker process left this query unanswered"};
};

}  // namespace

void relay(Call& call, Worker& worker, v1::SearchRequest request, v1::SearchResponse& response) {
  const auto copy = redirect(call, worker, *request.mutable_map());
  worker.check(worker.searching().Search(call.onward_context().get(), request, &response));
  renumber(*response.mutable_result(), *copy);
}

void relay(Call& call, Worker& worker, v1::StreamSearchRequest request,
           Writer<v1::StreamSearchResponse>& out) {
  const auto copy = redirect(call, worker, *request.mutable_map());
  const auto context = call.onward_context();
  const auto reader = worker.searching().StreamSearch(context.get(), request);
  for (v1::StreamSearchResponse message; reader->Read(&message);) {
    if (message.has_started()) renumber(*message.mutable_started(), *copy);
    if (message.has_result()) renumber(*message.mutable_result(), *copy);
    call.write(out, message);
  }
  worker.check(reader->Finish());
}

std::shared_ptr<Task> relay(Call& call, std::shared_ptr<Worker> worker, v1::Batch batch,
                            const Snapshot& inline_map, std::uint64_t first_query,
                            const BatchTask::Replies& replies) {
  return std::make_shared<RelayedBatch>(call, std::move(worker), std::move(batch), inline_map, first_query,
                                        replies);
}

}  // namespace astar::daemon
