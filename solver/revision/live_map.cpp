#include "solver/revision/live_map.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <string>
#include <utility>

#include "solver/error.h"
#include "solver/index/index.h"
#include "solver/index/kept_order.h"
#include "solver/revision/revision_chain.h"
#include "solver/revision/revision_index.h"
#include "solver/system.h"
#include "solver/task_queue.h"

namespace astar {
namespace {

// A few, so that a small map's index need not wait for a large one's.
constexpr std::size_t kMaxRebuildsAtOnce = 4;
// Rebuilding rests for this many times as long as it works, however the edits come.
constexpr int kRestPerBuild = 16;

// A new index takes over the memory of the one that it replaces.
IndexAllowance with_room_of(IndexAllowance allowance, std::size_t freed) {
  allowance.bytes += std::min(freed, std::numeric_limits<std::size_t>::max() - allowance.bytes);
  if (allowance.claim)
    allowance.claim = [claim = allowance.claim, freed](std::size_t bytes) {
      claim(bytes - std::min(bytes, freed));
    };
  return allowance;
}

// The queue that all maps of this process share. It needs the lock of `delay_forks`.
std::shared_ptr<TaskQueue> rebuild_queue() {
  static std::weak_ptr<TaskQueue> shared;
  static unsigned made_at_depth = 0;
  std::shared_ptr<TaskQueue> queue = made_at_depth == fork_depth() ? shared.lock() : nullptr;
  if (queue) return queue;
  made_at_depth = fork_depth();
  // A child leaks its parent's queue, whose destructor would wait for threads that the child does not have.
  queue = std::shared_ptr<TaskQueue>(new TaskQueue(kMaxRebuildsAtOnce, LiveMap::kUpkeepDelay),
                                     [depth = made_at_depth](TaskQueue* unused) {
                                       if (depth == fork_depth()) delete unused;
                                     });
  shared = queue;
  return queue;
}

IndexStatus status_of(const Revision& revision, Moves moves) {
  const RevisionIndex::Condition index = revision.index(moves).condition();
  return {moves, index.exists, index.bytes};
}

bool satisfies(const RevisionIndex::Condition& index, const PrepareOptions& options) {
  return index.exists && !index.is_worn && (options.max_bytes == 0 || index.bytes <= options.max_bytes);
}

}  // namespace

struct LiveMap::State {
  using Clock = std::chrono::steady_clock;
  using Haste = indexing::KeptOrder::Haste;

  struct Wanted {
    PrepareOptions options;
    // The last build, whether or not it succeeded.
    std::optional<std::uint64_t> built_for;
    Clock::time_point built_at;
    Clock::duration build_time{};
    Clock::time_point rested_at;  // when the rebuilds so far will have had their rest
  };

  State(AnyMap map, std::uint64_t first_revision, Rebuilds rebuilds, std::shared_ptr<const Plugin> landmarks)
      : revisions(std::move(map), first_revision), rebuilds(rebuilds), landmarks(std::move(landmarks)) {}

  static bool is_waiting(const Wanted& index, const Revision& revision) {
    return index.built_for != revision.number() &&
           !satisfies(revision.index(*index.options.moves).condition(), index.options);
  }

  bool needs_upkeep() {
    if (!is_prepared || is_upkeep_coming) return false;
    const Snapshot revision = revisions.latest();
    const std::scoped_lock lock(mutex);
    if (std::ranges::none_of(wanted, [&](const auto& entry) { return is_waiting(entry.second, *revision); }))
      return false;
    if (std::exchange(seen_revision, revision->number()) != revision->number()) seen_at = Clock::now();
    return !is_upkeep_coming.exchange(true);
  }

  // An index that still serves waits for a long pause. One that does not waits for any, but not for ever,
  // and only two such rebuilds may come without a rest between them.
  std::vector<PrepareOptions> due() {
    const auto no_fork = delay_forks();
    const Snapshot revision = revisions.latest();
    const std::scoped_lock lock(mutex);
    const Clock::time_point now = Clock::now();
    const bool has_paused = seen_revision == revision->number();
    std::vector<PrepareOptions> all;
    for (const auto& [moves, index] : wanted) {
      const RevisionIndex::Condition condition = revision->index(moves).condition();
      const Clock::duration rest = kRestPerBuild * index.build_time;
      const bool serves = condition.exists && !condition.is_far_behind;
      const bool is_due = serves
                              ? has_paused && now >= seen_at + rest
                              : (has_paused && now + rest >= index.rested_at) || now >= index.built_at + rest;
      if (is_due && is_waiting(index, *revision)) all.push_back(index.options);
    }
    return all;
  }

  void upkeep(const std::function<void(PrepareOptions)>& build) {
    std::exception_ptr failure;  // one index that does not fit must not keep the others from being built
    for (PrepareOptions& options : due()) {
      try {
        build(std::move(options));
      } catch (const std::exception&) {
        failure = std::current_exception();
      }
    }
    is_upkeep_coming = false;
    if (failure) std::rethrow_exception(failure);
  }

  void note_build(Moves moves, std::optional<std::uint64_t> revision, Clock::time_point began) {
    const auto no_fork = delay_forks();
    const std::scoped_lock lock(mutex);
    Wanted& index = wanted.at(moves);
    index.built_for = revision;
    index.built_at = Clock::now();
    index.build_time = std::max(index.build_time, index.built_at - began);
  }

  void owe_rest(Moves moves, Clock::time_point began) {
    const auto no_fork = delay_forks();
    const std::scoped_lock lock(mutex);
    Wanted& index = wanted.at(moves);
    index.rested_at = std::max(index.rested_at, began) + (kRestPerBuild * index.build_time);
  }

  std::uint64_t revision_number() const {
    const auto no_fork = delay_forks();
    return revisions.latest()->number();
  }

  // A failure is noted too, so that it is not tried again before the next edit.
  void rebuild(const PrepareOptions& options) {
    const Clock::time_point began = Clock::now();
    note_build(*options.moves, revision_number(), began);
    owe_rest(*options.moves, began);
    note_build(*options.moves, build(*options.moves, options), began);
  }

  // Returns the revision that needs no further build, if any.
  std::optional<std::uint64_t> build(Moves moves, PrepareOptions options, Haste haste = Haste::if_it_fits) {
    auto no_fork = delay_forks();
    const std::shared_ptr<RevisionChain::Watch> watch = revisions.watch();
    const RevisionIndex::Condition before = watch->revision->index(moves).condition();
    // Another budget may have room for the hierarchy that the last had none for.
    if (satisfies(before, options) && (before.has_hierarchy || is_wanted(moves, options.max_bytes)))
      return watch->revision->number();
    indexing::KeptOrder kept{order(moves), before.exists ? Haste::none : haste};
    no_fork.unlock();
    options.order = &kept;
    options.allowance = with_room_of(std::move(options.allowance), before.bytes);
    std::unique_ptr<Index> index = build_index(watch->revision->map(), moves, options, landmarks);
    if (kept.left_out_tables) index->note_lack_of_tables();
    no_fork.lock();
    set_order(moves, std::move(kept.bytes));
    revisions.set_index(moves, std::move(index), *watch);
    return kept.left_out_tables ? std::nullopt : std::optional(watch->revision->number());
  }

  bool is_wanted(Moves moves, std::size_t max_bytes) {
    const std::scoped_lock lock(mutex);
    return wanted.contains(moves) && wanted.at(moves).options.max_bytes == max_bytes;
  }

  std::string order(Moves moves) {
    const std::scoped_lock lock(mutex);
    return orders[moves];
  }

  void set_order(Moves moves, std::string order) {
    const std::scoped_lock lock(mutex);
    orders[moves] = std::move(order);
  }

  void schedule_upkeep() {
    if (rebuilds == Rebuilds::by_owner || !needs_upkeep()) return;
    const auto no_fork = delay_forks();
    add_upkeep_task();
  }

  // It needs the lock of `delay_forks`.
  void add_upkeep_task() {
    // The destructor reads it while a task adds its successor.
    if (queue_depth != fork_depth()) queue = rebuild_queue();
    queue_depth = fork_depth();
    queue->add(key, [this](const TaskQueue::Cancelled& cancelled) {
      try {
        upkeep([&](PrepareOptions options) {
          options.progress = [&](double) { return !cancelled; };
          rebuild(options);
        });
      } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
        // Past the budget. Queries are searched, and the status says "not ready".
      }
      const auto no_fork = delay_forks();
      if (needs_upkeep()) add_upkeep_task();
    });
  }

  // The upkeep that a parent had scheduled does not go on in its child.
  void resume_after_fork() {
    if (queue_depth == kNoQueue || queue_depth == fork_depth()) return;
    const auto no_fork = delay_forks();
    for (const std::scoped_lock lock(mutex); auto& [moves, index] : wanted) index.built_for.reset();
    is_upkeep_coming = true;
    add_upkeep_task();
  }

  static constexpr unsigned kNoQueue = ~0U;

  RevisionChain revisions;
  const Rebuilds rebuilds;
  const std::shared_ptr<const Plugin> landmarks;
  std::mutex mutex;
  std::map<Moves, Wanted> wanted;
  std::map<Moves, std::string> orders;
  std::uint64_t seen_revision = 0;  // when upkeep was last asked for
  Clock::time_point seen_at;        // when that revision was first seen
  std::atomic<bool> is_prepared = false;
  std::atomic<bool> is_upkeep_coming = false;
  const std::string key = std::to_string(reinterpret_cast<std::uintptr_t>(this));
  std::shared_ptr<TaskQueue> queue;  // under the lock of `delay_forks`
  std::atomic<unsigned> queue_depth = kNoQueue;
};

LiveMap::LiveMap(AnyMap map, std::uint64_t first_revision, Rebuilds rebuilds,
                 std::shared_ptr<const Plugin> landmarks)
    : state_(std::make_unique<State>(std::move(map), first_revision, rebuilds, std::move(landmarks))) {}

LiveMap::~LiveMap() {
  if (state_->queue_depth == fork_depth()) state_->queue->remove(state_->key);
}

Snapshot LiveMap::snapshot() const {
  state_->resume_after_fork();
  return state_->revisions.latest();
}

std::uint64_t LiveMap::edit(const Edit& edit, ArcId* first_added_arc) {
  const std::uint64_t number = state_->revisions.edit(edit, first_added_arc);
  state_->resume_after_fork();
  state_->schedule_upkeep();
  return number;
}

IndexStatus LiveMap::prepare(const PrepareOptions& options) {
  const Moves moves = snapshot()->map().moves_for(options.moves);
  const State::Clock::time_point began = State::Clock::now();
  const std::optional<std::uint64_t> revision = state_->build(moves, options);
  want_index(moves, options);
  state_->note_build(moves, revision, began);
  state_->schedule_upkeep();
  return status_of(*snapshot(), moves);
}

std::vector<SavedIndex> LiveMap::saved_indexes() const {
  const std::scoped_lock lock(state_->mutex);
  std::vector<SavedIndex> saved;
  saved.reserve(state_->wanted.size());
  for (const auto& [moves, index] : state_->wanted)
    saved.push_back({moves, index.options.max_bytes, state_->orders[moves]});
  return saved;
}

void LiveMap::restore(std::span<const SavedIndex> indexes) {
  for (const SavedIndex& saved : indexes) {
    // The file may come from a larger machine.
    const PrepareOptions options{.max_bytes = std::min<std::uint64_t>(saved.max_bytes, usable_memory() / 2)};
    const State::Clock::time_point began = State::Clock::now();
    want_index(saved.moves, options);
    if (saved.order.empty()) continue;
    offer_order(saved.moves, saved.order);
    try {
      state_->note_build(saved.moves, state_->build(saved.moves, options, State::Haste::or_cancel), began);
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): upkeep builds it
    }
  }
  state_->schedule_upkeep();
}

void LiveMap::offer_order(Moves moves, std::string order) { state_->set_order(moves, std::move(order)); }
std::string LiveMap::order(Moves moves) const { return state_->order(moves); }

void LiveMap::want_index(Moves moves, const PrepareOptions& options) {
  const std::scoped_lock lock(state_->mutex);
  State::Wanted& index = state_->wanted[moves];
  if (index.options.max_bytes != options.max_bytes) index = {};
  index.options = {moves, options.threads, options.max_bytes};
  state_->is_prepared = true;
}

bool LiveMap::is_prepared() const { return state_->is_prepared; }
bool LiveMap::needs_upkeep() { return state_->needs_upkeep(); }
void LiveMap::upkeep(const std::function<void(PrepareOptions)>& build) { state_->upkeep(build); }
void LiveMap::rebuild(const PrepareOptions& due) { state_->rebuild(due); }

std::size_t LiveMap::bytes() const { return state_->revisions.bytes(); }

void LiveMap::shed() { state_->revisions.shed(); }

std::vector<IndexStatus> LiveMap::indexes() const {
  const Snapshot revision = snapshot();
  const std::scoped_lock lock(state_->mutex);
  std::vector<IndexStatus> statuses;
  statuses.reserve(state_->wanted.size());
  for (const auto& [moves, index] : state_->wanted) statuses.push_back(status_of(*revision, moves));
  return statuses;
}

}  // namespace astar
