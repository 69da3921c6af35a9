#include "daemon/service/batch_task.h"

#include <utility>

#include "daemon/service/call.h"
#include "wire/query.h"
#include "wire/sizes.h"

namespace astar::daemon {
namespace {

v1::Encoding encoding_of(const BatchTask::Replies& replies) {
  return replies.columns && replies.encoding == v1::ENCODING_UNSPECIFIED ? v1::ENCODING_PACKED
                                                                         : replies.encoding;
}

struct UnslicedSearch {
  bool advance(std::uint64_t /*budget*/) {
    search.solve(from, goals);
    return true;
  }
  // For the job's count of expansions.
  const Result& result() const { return search.result(); }
  Progress progress() const { return search.progress(); }

  Search& search;
  const Place& from;
  std::span<const Place> goals;
};

}  // namespace

// Gathers the answers to consecutive queries into messages.
class BatchTask::AnswerBuffer {
 public:
  AnswerBuffer(const BatchTask& task, std::uint64_t first_query, std::size_t count, const Emit& emit)
      : task_(task),
        emit_(emit),
        query_(first_query),
        first_unsent_(first_query),
        end_(first_query + count) {}

  void add(const Result& result) {
    const wire::ResultWriter& writer = task_.writer_;
    const std::size_t bytes = writer.bytes(result);
    const bool alone = bytes > wire::kMaxPathBytes;
    if (alone) flush();
    const bool fits_columns = task_.options_.via.empty() && task_.options_.more_starts.empty() &&
                              !task_.revision_->map().has_spots();
    if (task_.replies_.columns && fits_columns && !alone) {
      if (bytes_ == 0 && !result.path.empty()) make_room_for_paths();
      writer.append(result, *answers_.mutable_columns());
    } else {
      v1::Result message;
      writer.write(result, message, [this](v1::Path& part) {
        answers_.mutable_path_part()->Swap(&part);
        bytes_ = wire::kFullAnswersBytes;
        flush();
      });
      *answers_.add_results() = std::move(message);
    }
    ++query_;
    bytes_ += bytes;
    if (bytes_ >= wire::kFullAnswersBytes) flush();
  }

  void add(const grpc::Status& failure) {
    flush();
    answers_.mutable_failure()->set_code(failure.error_code());
    answers_.mutable_failure()->set_message(failure.error_message());
    ++query_;
    bytes_ = failure.error_message().size() + 1;
    flush();
  }

  void flush() {
    if (bytes_ > 0) emit_(take());
  }

  PendingReply take() {
    if (bytes_ == 0) return {};
    answers_.set_first_query(std::exchange(first_unsent_, query_));
    return {[&replies = task_.replies_, answers = std::exchange(answers_, {})]() mutable {
              replies.send(answers);
            },
            std::exchange(bytes_, 0)};
  }

 private:
  // Reserving the room saves copying the paths as the list grows, and unused pages cost no memory.
  void make_room_for_paths() {
    constexpr std::uint64_t kManyQueries = 64;
    if (task_.replies_.encoding == v1::ENCODING_OMITTED || end_ - query_ < kManyQueries) return;
    answers_.mutable_columns()->mutable_nodes()->Reserve(wire::kFullAnswersBytes / sizeof(NodeId));
  }

  const BatchTask& task_;
  const Emit& emit_;
  std::uint64_t query_;
  std::uint64_t first_unsent_;
  std::uint64_t end_;
  v1::Answers answers_;
  std::size_t bytes_ = 0;
};

BatchTask::BatchTask(const Solver& solver, Snapshot revision, Options options,
                     std::shared_ptr<const v1::Batch> batch, std::uint64_t first_query,
                     const Replies& replies)
    : revision_(std::move(revision)),
      options_(std::move(options)),
      batch_(std::move(batch)),
      first_query_(first_query),
      replies_(replies),
      writer_(revision_->map(), options_.world, encoding_of(replies)),
      searches_([this, &solver] { return Search(solver, revision_, options_); }) {
  if (batch_->starts_size() != batch_->goals_size()) {
    reject("the batch has {} starts but {} goals", batch_->starts_size(), batch_->goals_size());
  }
}

void BatchTask::solve(std::size_t query, Search& search, Job& job) const {
  const int packed = static_cast<int>(query) - batch_->queries_size();
  if (packed >= 0) {
    const Place goal = batch_->goals(packed);
    return solve(batch_->starts(packed), {&goal, 1}, search, job);
  }
  const v1::Query& ends = batch_->queries(static_cast<int>(query));
  const Place from = wire::from_wire(ends.from(), "from");
  solve(from, wire::from_wire(ends.to(), "to"), search, job);
}

void BatchTask::solve(const Place& from, std::span<const Place> goals, Search& search, Job& job) const {
  // Once a search has used an index, it does so for every query with one goal, and only `partial`,
  // `within` and `avoid` can add work to that. Such a look-up is too short to need slices, and running it
  // whole saves reading the clock twice more.
  if (search.result().method.algorithm == Algorithm::index && goals.size() == 1 && !options_.partial &&
      options_.within == 0 && options_.avoid.empty()) {
    UnslicedSearch look_up{search, from, goals};
    job.run(look_up);
  } else {
    search.start(from, goals);
    job.run(search);
  }
}

PendingReply BatchTask::work(std::size_t begin, std::size_t end, Job& job, const Emit& emit) {
  Search search = searches_.take();
  AnswerBuffer answers(*this, first_query_ + begin, end - begin, emit);
  for (std::size_t query = begin; query < end; ++query) {
    try {
      solve(query, search, job);
    } catch (const Error& error) {
      if (error.fault() == Fault::cancelled) throw;
      answers.add(status_of_current_exception());
      continue;
    }
    answers.add(search.result());
  }
  searches_.give_back(std::move(search));
  return answers.take();
}

}  // namespace astar::daemon
