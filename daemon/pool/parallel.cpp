#include "daemon/pool/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

namespace astar::daemon {
namespace {

constexpr std::size_t kReorderBufferBytes = std::size_t{4} << 20U;
// A piece of a task should take this long: enough to hide the cost of its message, and no more, so that the
// threads finish together.
constexpr std::chrono::microseconds kPieceTime{4000};
constexpr std::size_t kMaxPieceItems = 8192;

// The threads of one call. All are alike: each takes the next piece, does it and puts it in the buffer.
class ParallelRun {
 public:
  ParallelRun(WorkPool& pool, std::shared_ptr<Task> first_task, const ParallelOptions& options)
      : pool_(pool),
        options_(options),
        threads_(pool.threads_for(options.threads)),
        task_(std::move(first_task)) {}

  void run() {
    work();
    // No helper is started once a thread has left `work`.
    for (std::thread& helper : helpers_) helper.join();
    if (work_failure_) std::rethrow_exception(work_failure_);
    if (input_failure_) std::rethrow_exception(input_failure_);
  }

 private:
  struct Piece {
    std::shared_ptr<Task> task;
    std::size_t begin;
    std::size_t end;
    std::uint64_t number;
  };

  void work() {
    try {
      Job job(pool_, [this] { return failed_ || options_.cancelled(); });
      while (std::optional<Piece> piece = take_piece()) do_piece(*piece, job);
    } catch (...) {
      if (!failed_.exchange(true)) work_failure_ = std::current_exception();
      replies_.close();
      if (options_.interrupt) options_.interrupt();
      const std::scoped_lock lock(input_mutex_);
      input_ended_ = true;
    }
  }

  void do_piece(Piece& piece, Job& job) {
    if (piece.begin == 0) job.renew();
    const Clock::time_point began = Clock::now();
    PendingReply last = piece.task->work(piece.begin, piece.end, job, [&](PendingReply reply) {
      job.rest();
      replies_.put(piece.number, std::move(reply), false);
    });
    job.rest();
    piece.task.reset();
    adapt_piece_size(piece.end - piece.begin, Clock::now() - began);
    replies_.put(piece.number, std::move(last), true);
  }

  // A few cheap items say little about the next thousand, so pieces grow by steps.
  void adapt_piece_size(std::size_t items, Clock::duration took) {
    constexpr std::size_t kGrowth = 8;
    const std::size_t fitting = items * kPieceTime / std::max(took, Clock::duration(1));
    const std::size_t most = std::min(std::max(items * kGrowth, piece_items_.load()), kMaxPieceItems);
    piece_items_ = std::clamp<std::size_t>(fitting, 1, most);
  }

  std::optional<Piece> take_piece() {
    ++idle_threads_;
    const std::scoped_lock lock(input_mutex_);
    if (!task_) fetch_task();
    --idle_threads_;
    if (input_ended_ || failed_) {
      input_ended_ = true;
      return std::nullopt;
    }
    Piece piece{task_, next_item_, std::min(next_item_ + piece_items_, task_->size()), pieces_++};
    next_item_ = piece.end;
    if (next_item_ == task_->size()) task_.reset();
    if (idle_threads_ == 0 && (task_ || options_.next_task)) start_helper();
    return piece;
  }

  void fetch_task() {
    next_item_ = 0;
    try {
      if (options_.next_task && !input_ended_ && !failed_) task_ = options_.next_task();
    } catch (...) {
      input_failure_ = std::current_exception();
    }
    if (!task_) input_ended_ = true;
  }

  // Helpers count against the limit on calls. They only make a call faster, so they leave half of it to new
  // calls.
  void start_helper() {
    if (helpers_.size() + 1 >= threads_ || pool_.calls().used() >= pool_.calls().limit() / 2) return;
    Quota::Share place(pool_.calls());
    if (place.resize(1)) helpers_.emplace_back([this, place = std::move(place)] { work(); });
  }

  WorkPool& pool_;
  const ParallelOptions& options_;
  unsigned threads_;
  ReorderBuffer replies_{kReorderBufferBytes};
  std::atomic<std::size_t> piece_items_ = 1;
  std::atomic<unsigned> idle_threads_ = 0;
  std::atomic<bool> failed_ = false;
  std::exception_ptr work_failure_;

  std::mutex input_mutex_;  // guards all below
  std::shared_ptr<Task> task_;
  std::size_t next_item_ = 0;
  std::uint64_t pieces_ = 0;
  bool input_ended_ = false;
  std::exception_ptr input_failure_;
  std::vector<std::thread> helpers_;
};

}  // namespace

void run_in_parallel(WorkPool& pool, std::shared_ptr<Task> first_task, const ParallelOptions& options) {
  ParallelRun(pool, std::move(first_task), options).run();
}

}  // namespace astar::daemon
