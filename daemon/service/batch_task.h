#pragma once

#include <cstdint>
#include <functional>

#include "astar/v1/result.pb.h"
#include "daemon/pool/object_pool.h"
#include "daemon/pool/parallel.h"
#include "solver/query/search.h"
#include "wire/result_writer.h"

namespace astar::daemon {

inline std::size_t query_count(const v1::Batch& batch) { return batch.queries_size() + batch.starts_size(); }

// The queries of one Batch message.
class BatchTask final : public Task {
 public:
  // What the batches of one call share.
  struct Replies {
    v1::Encoding encoding;
    bool columns;
    std::function<void(v1::Answers&)> send;  // may move from the answers
  };

  // Only the queries are read from the batch. Throws for options or columns that cannot be right.
  BatchTask(const Solver& solver, Snapshot revision, Options options, std::shared_ptr<const v1::Batch> batch,
            std::uint64_t first_query, const Replies& replies);

  std::size_t size() const override { return query_count(*batch_); }
  PendingReply work(std::size_t begin, std::size_t end, Job& job, const Emit& emit) override;

 private:
  class AnswerBuffer;

  void solve(std::size_t query, Search& search, Job& job) const;
  void solve(const Place& from, std::span<const Place> goals, Search& search, Job& job) const;

  Snapshot revision_;
  Options options_;
  std::shared_ptr<const v1::Batch> batch_;
  std::uint64_t first_query_;
  const Replies& replies_;
  wire::ResultWriter writer_;
  ObjectPool<Search> searches_;
};

}  // namespace astar::daemon
