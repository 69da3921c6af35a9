#include "solver/revision/revision_chain.h"

#include <algorithm>
#include <utility>

#include "solver/fail.h"
#include "solver/revision/derived.h"

namespace astar {
namespace {

// Enough that edits stay cheap while a long search holds one revision and short ones hold the latest.
constexpr std::size_t kMaxSpares = 3;
// What keeping and replaying an edit costs beyond its cells.
constexpr std::size_t kWorkPerEdit = 64;
// Copying this much of a map takes about as long as replaying the change of one cell or arc.
constexpr std::size_t kBytesPerWork = 8;

bool is_sole_holder(const std::shared_ptr<Revision>& revision) {
  if (revision.use_count() != 1) return false;
  // use_count orders nothing. Releasing a reference does, after the reads of everyone who released before.
  std::shared_ptr<Revision>(revision).reset();
  return true;
}

}  // namespace

RevisionChain::RevisionChain(AnyMap map, std::uint64_t first_revision)
    : latest_(std::make_shared<Revision>(std::move(map), first_revision)),
      copy_work_(latest_->map().bytes() / kBytesPerWork) {}

Snapshot RevisionChain::latest() const {
  const std::scoped_lock lock(latest_mutex_);
  return latest_;
}

std::uint64_t RevisionChain::edit(const Edit& edit) {
  const std::scoped_lock one_edit(edit_mutex_);
  if (edit.expected_revision && *edit.expected_revision != latest_->number()) {
    fail(Fault::conflict, "the edit expects revision {}, but the map is at revision {}",
         *edit.expected_revision, latest_->number());
  }
  const auto checked = std::make_shared<const CheckedEdit>(latest_->map().check(edit));

  std::unique_lock lock(latest_mutex_);
  if (is_sole_holder(latest_)) {
    latest_->apply(*checked);
  } else {
    lock.unlock();
    std::shared_ptr<Revision> next = take_copy();
    next->apply(*checked);
    lock.lock();
    spares_.push_back({std::exchange(latest_, std::move(next))});
  }
  lock.unlock();

  if (spares_.size() > kMaxSpares) spares_.erase(spares_.begin());
  for (Spare& spare : spares_) {
    spare.missed.push_back(checked);
    spare.missed_work += kWorkPerEdit + checked->work;
  }
  std::erase_if(spares_, [&](const Spare& spare) { return spare.missed_work > copy_work_; });
  return latest_->number();
}

std::size_t RevisionChain::bytes() const {
  const std::scoped_lock no_edit(edit_mutex_);
  std::size_t total = latest_->bytes();
  for (const Spare& spare : spares_) total += spare.revision->bytes();
  return total;
}

void RevisionChain::shed() {
  const std::scoped_lock no_edit(edit_mutex_);
  spares_.clear();
  latest_->map().shed();
  latest_->derived().shed();
}

std::shared_ptr<Revision> RevisionChain::take_copy() {
  const auto idle = std::find_if(spares_.rbegin(), spares_.rend(),
                                 [](const Spare& spare) { return is_sole_holder(spare.revision); });
  if (idle == spares_.rend()) return std::make_shared<Revision>(AnyMap(latest_->map()), latest_->number());
  const Spare spare = std::move(*idle);
  spares_.erase(std::next(idle).base());
  for (const auto& edit : spare.missed) spare.revision->apply(*edit);
  return spare.revision;
}

}  // namespace astar
