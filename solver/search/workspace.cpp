#include "solver/search/workspace.h"

#include <algorithm>
#include <utility>

#include "solver/fail.h"

namespace astar {
namespace {

constexpr std::size_t kMaxIdle = 256;

}  // namespace

WorkspacePool::WorkspacePool(std::size_t max_leased_bytes, std::size_t max_idle_bytes)
    : max_leased_bytes_(max_leased_bytes), max_idle_bytes_(max_idle_bytes) {
  idle_.reserve(kMaxIdle + 1);  // so that taking one back cannot throw
}

void WorkspacePool::check_room(std::size_t needed, std::size_t held_by_others) const {
  if (held_by_others + needed <= max_leased_bytes_) return;
  fail(Fault::over_limit, "this search needs {} bytes, and others hold {} of the limit of {}{}", needed,
       held_by_others, max_leased_bytes_, needed <= max_leased_bytes_ ? "; try again" : "");
}

void WorkspacePool::Claim::resize(std::size_t bytes) {
  if (bytes == bytes_) return;
  const std::scoped_lock lock(pool_.mutex_);
  if (bytes > bytes_) pool_.check_room(bytes, pool_.leased_bytes_ - bytes_);
  pool_.leased_bytes_ += bytes - std::exchange(bytes_, bytes);
}

WorkspacePool::Lease WorkspacePool::lease(std::size_t label_size, std::size_t label_count) {
  const std::size_t needed = label_size * label_count;
  const std::scoped_lock lock(mutex_);
  check_room(needed, leased_bytes_);
  // A far larger workspace is left for the map that needs it.
  const auto fit = std::find_if(idle_.rbegin(), idle_.rend(), [&](const auto& idle) {
    const std::size_t bytes = idle->labels.bytes();
    return idle->label_size == label_size && bytes >= needed && bytes / 2 <= needed;
  });
  std::unique_ptr<Workspace> workspace;
  if (fit == idle_.rend()) {
    workspace = std::make_unique<Workspace>(label_size, label_count);
  } else {
    workspace = std::move(*fit);
    idle_.erase(std::next(fit).base());
    idle_bytes_ -= workspace->bytes();
  }
  workspace->leased_bytes = needed;
  workspace->recently_used = true;
  leased_bytes_ += needed;
  return {workspace.release(), GiveBack{this}};
}

std::size_t WorkspacePool::leased_bytes() const {
  const std::scoped_lock lock(mutex_);
  return leased_bytes_;
}

void WorkspacePool::release_unused() {
  std::vector<std::unique_ptr<Workspace>> unused;  // freed after the lock is released
  unused.reserve(kMaxIdle);
  const std::scoped_lock lock(mutex_);
  for (std::unique_ptr<Workspace>& workspace : idle_) {
    if (std::exchange(workspace->recently_used, false)) continue;
    idle_bytes_ -= workspace->bytes();
    unused.push_back(std::move(workspace));
  }
  std::erase(idle_, nullptr);
}

void WorkspacePool::take_back(std::unique_ptr<Workspace> workspace) noexcept {
  const std::scoped_lock lock(mutex_);
  leased_bytes_ -= workspace->leased_bytes;
  idle_bytes_ += workspace->bytes();
  idle_.push_back(std::move(workspace));
  // The latest stays whatever its size, or every query on a huge map would fault its pages in again.
  while (idle_.size() > kMaxIdle || (idle_bytes_ > max_idle_bytes_ && idle_.size() > 1)) {
    idle_bytes_ -= idle_.front()->bytes();
    idle_.erase(idle_.begin());
  }
}

}  // namespace astar
