#include "solver/revision/live_map.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "solver/revision/derived.h"
#include "solver/revision/revision_chain.h"

namespace astar {
namespace {

// How long edits must pause before indexes are rebuilt.
constexpr std::chrono::milliseconds kPause(250);

IndexStatus status_of(const Revision& revision, Moves moves) {
  const std::shared_ptr<SharedIndex> shared = revision.derived().index(moves);
  return {moves, shared != nullptr, shared ? shared->index().bytes() : 0};
}

}  // namespace

struct LiveMap::State {
  State(Map map, std::uint64_t first_revision) : revisions(std::move(map), first_revision) {}

  // Call with the mutex held.
  void schedule_rebuild() {
    ++requests;
    if (!rebuilder.joinable())
      rebuilder = std::jthread([this](const std::stop_token& stop) { keep_rebuilding(stop); });
    if (rebuilder_idle) wake.notify_one();
  }

  void keep_rebuilding(const std::stop_token& stop) {
    std::unique_lock lock(mutex);
    std::uint64_t served = 0;
    while (true) {
      rebuilder_idle = true;
      wake.wait(lock, stop, [&] { return requests != served; });
      rebuilder_idle = false;
      served = requests;
      wake.wait_for(lock, stop, kPause, [] { return false; });
      if (stop.stop_requested()) return;
      if (requests != served) continue;
      const std::map<Moves, PrepareOptions> jobs = wanted;
      lock.unlock();
      for (auto [moves, options] : jobs) {
        options.progress = [&](double) { return requests == served && !stop.stop_requested(); };
        rebuild(moves, options);
      }
      lock.lock();
    }
  }

  void rebuild(Moves moves, const PrepareOptions& options) const {
    const Snapshot revision = revisions.latest();
    if (revision->derived().index(moves)) return;
    try {
      revision->derived().set_index(moves, build_index(revision->map(), moves, options));
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
      // Overtaken by an edit, or past the budget. Queries stay exact by search, and the status says "not
      // ready".
    }
  }

  RevisionChain revisions;
  std::mutex mutex;
  std::map<Moves, PrepareOptions> wanted;
  std::atomic<std::uint64_t> requests = 0;
  bool rebuilder_idle = false;
  std::condition_variable_any wake;
  std::jthread rebuilder;  // last, so that it stops before the rest is destroyed
};

LiveMap::LiveMap(Map map, std::uint64_t first_revision)
    : state_(std::make_unique<State>(std::move(map), first_revision)) {}

LiveMap::~LiveMap() = default;

Snapshot LiveMap::snapshot() const { return state_->revisions.latest(); }

std::uint64_t LiveMap::edit(const Edit& edit) {
  const std::uint64_t number = state_->revisions.edit(edit);
  const std::scoped_lock lock(state_->mutex);
  if (!state_->wanted.empty()) state_->schedule_rebuild();
  return number;
}

IndexStatus LiveMap::prepare(const PrepareOptions& options) {
  const Snapshot revision = snapshot();
  const Moves moves = moves_for(revision->map(), options.moves);
  const std::shared_ptr<SharedIndex> existing = revision->derived().index(moves);
  if (!existing || (options.max_bytes != 0 && existing->index().bytes() > options.max_bytes)) {
    revision->derived().set_index(moves, build_index(revision->map(), moves, options));
  }

  const std::scoped_lock lock(state_->mutex);
  state_->wanted[moves] = {moves, options.threads, options.max_bytes, nullptr};
  const IndexStatus status = status_of(*snapshot(), moves);
  if (!status.ready) state_->schedule_rebuild();
  return status;
}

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
