#include "solver/revision/live_map.h"

#include <atomic>
#include <map>
#include <mutex>
#include <string>
#include <utility>

#include "solver/revision/derived.h"
#include "solver/revision/revision_chain.h"
#include "solver/system.h"
#include "solver/task_queue.h"

namespace astar {
namespace {

// A few, so that a small map's index need not wait for a large one's.
constexpr std::size_t kMaxRebuildsAtOnce = 4;

// The queue that all maps of this process share. It needs the lock of `delay_forks`.
std::shared_ptr<TaskQueue> rebuild_queue() {
  static std::weak_ptr<TaskQueue> shared;
  static unsigned made_at_depth = 0;
  std::shared_ptr<TaskQueue> queue = made_at_depth == fork_depth() ? shared.lock() : nullptr;
  if (queue) return queue;
  made_at_depth = fork_depth();
  // A child leaks its parent's queue, whose destructor would wait for threads that the child does not have.
  queue = std::shared_ptr<TaskQueue>(new TaskQueue(kMaxRebuildsAtOnce, LiveMap::kPauseBeforeRebuild),
                                     [depth = made_at_depth](TaskQueue* unused) {
                                       if (depth == fork_depth()) delete unused;
                                     });
  shared = queue;
  return queue;
}

IndexStatus status_of(const Revision& revision, Moves moves) {
  const std::shared_ptr<SharedIndex> shared = revision.derived().index(moves);
  return {moves, shared != nullptr, shared ? shared->index().bytes() : 0};
}

bool satisfies(const IndexStatus& status, const PrepareOptions& options) {
  return status.ready && (options.max_bytes == 0 || status.bytes <= options.max_bytes);
}

}  // namespace

struct LiveMap::State {
  State(AnyMap map, std::uint64_t first_revision, Rebuilds rebuilds)
      : revisions(std::move(map), first_revision), rebuilds(rebuilds) {}

  std::vector<PrepareOptions> missing() {
    const auto no_fork = delay_forks();
    const Snapshot revision = revisions.latest();
    const std::scoped_lock lock(mutex);
    std::vector<PrepareOptions> all;
    for (const auto& [moves, options] : wanted) {
      if (!satisfies(status_of(*revision, moves), options)) all.push_back(options);
    }
    return all;
  }

  void build(Moves moves, PrepareOptions options) const {
    auto no_fork = delay_forks();
    const Snapshot revision = revisions.latest();
    const IndexStatus before = status_of(*revision, moves);
    no_fork.unlock();
    if (satisfies(before, options)) return;
    if (before.ready) options.allowance = {};  // a smaller index takes the memory of the one that it replaces
    std::shared_ptr<const Index> index = build_index(revision->map(), moves, options);
    no_fork.lock();
    revision->derived().set_index(moves, std::move(index));
  }

  void schedule_rebuild() {
    if (rebuilds == Rebuilds::by_owner) return;
    const auto no_fork = delay_forks();
    queue = rebuild_queue();
    queue_depth = fork_depth();
    queue->add(key, [this](const TaskQueue::Cancelled& cancelled) {
      for (PrepareOptions& options : missing()) {
        try {
          options.progress = [&](double) { return !cancelled; };
          build(options.moves.value(), options);
        } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
          // Overtaken by an edit, or past the budget. Queries are searched, and the status says "not ready".
        }
      }
    });
  }

  // The rebuild that a parent had scheduled does not go on in its child.
  void resume_after_fork() {
    if (queue_depth != kNoQueue && queue_depth != fork_depth()) schedule_rebuild();
  }

  static constexpr unsigned kNoQueue = ~0U;

  RevisionChain revisions;
  const Rebuilds rebuilds;
  std::mutex mutex;
  std::map<Moves, PrepareOptions> wanted;
  const std::string key = std::to_string(reinterpret_cast<std::uintptr_t>(this));
  std::shared_ptr<TaskQueue> queue;  // under the lock of `delay_forks`
  std::atomic<unsigned> queue_depth = kNoQueue;
};

LiveMap::LiveMap(AnyMap map, std::uint64_t first_revision, Rebuilds rebuilds)
    : state_(std::make_unique<State>(std::move(map), first_revision, rebuilds)) {}

LiveMap::~LiveMap() {
  if (state_->queue_depth == fork_depth()) state_->queue->remove(state_->key);
}

Snapshot LiveMap::snapshot() const {
  state_->resume_after_fork();
  return state_->revisions.latest();
}

std::uint64_t LiveMap::edit(const Edit& edit) {
  const std::uint64_t number = state_->revisions.edit(edit);
  if (is_prepared()) state_->schedule_rebuild();
  return number;
}

IndexStatus LiveMap::prepare(const PrepareOptions& options) {
  const Moves moves = snapshot()->map().moves_for(options.moves);
  state_->build(moves, options);
  want_index(moves, options);
  const IndexStatus status = status_of(*snapshot(), moves);
  if (!status.ready) state_->schedule_rebuild();
  return status;
}

bool LiveMap::want_index(Moves moves, const PrepareOptions& options) {
  const std::scoped_lock lock(state_->mutex);
  const auto [entry, is_new] = state_->wanted.try_emplace(moves);
  const PrepareOptions before = std::exchange(entry->second, {moves, options.threads, options.max_bytes});
  return is_new || before.max_bytes != options.max_bytes;
}

bool LiveMap::is_prepared() const {
  const std::scoped_lock lock(state_->mutex);
  return !state_->wanted.empty();
}

std::vector<PrepareOptions> LiveMap::missing_indexes() const { return state_->missing(); }

void LiveMap::rebuild(const PrepareOptions& missing) { state_->build(missing.moves.value(), missing); }

std::size_t LiveMap::bytes() const { return state_->revisions.bytes(); }

void LiveMap::shed() { state_->revisions.shed(); }

std::vector<IndexStatus> LiveMap::indexes() const {
  const Snapshot revision = snapshot();
  const std::scoped_lock lock(state_->mutex);
  std::vector<IndexStatus> statuses;
  statuses.reserve(state_->wanted.size());
  for (const auto& [moves, options] : state_->wanted) statuses.push_back(status_of(*revision, moves));
  return statuses;
}

}  // namespace astar
