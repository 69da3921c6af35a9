#include "solver/revision/revision_chain.h"

#include <algorithm>
#include <utility>

#include "solver/copy_on_write.h"
#include "solver/fail.h"
#include "solver/index/index.h"
#include "solver/revision/derived.h"
#include "solver/revision/kept_states.h"
#include "solver/revision/priced_revisions.h"
#include "solver/revision/revision_index.h"

namespace astar {
namespace {

// Enough that edits stay cheap while a long search holds one revision and short ones hold the latest.
constexpr std::size_t kMaxSpares = 3;
// What keeping and replaying an edit costs beyond its cells.
constexpr std::size_t kWorkPerEdit = 64;
// Copying this much of a map takes about as long as replaying the change of one cell or arc.
constexpr std::size_t kBytesPerWork = 8;

}  // namespace

RevisionChain::RevisionChain(AnyMap map, std::uint64_t first_revision)
    : latest_(std::make_shared<Revision>(std::move(map), first_revision)) {}

Snapshot RevisionChain::latest() const {
  const std::scoped_lock lock(latest_mutex_);
  return latest_;
}

std::uint64_t RevisionChain::edit(const Edit& edit, ArcId* first_added_arc) {
  const std::scoped_lock one_edit(edit_mutex_);
  if (edit.expected_revision && *edit.expected_revision != latest_->number()) {
    fail(Fault::conflict, "the edit expects revision {}, but the map is at revision {}",
         *edit.expected_revision, latest_->number());
  }
  const auto checked = std::make_shared<const CheckedEdit>(check_edit(latest_->map(), edit));
  latest_->kept_states()->record(latest_->map(), latest_->number() + 1, checked);

  std::erase_if(watches_, [&](const std::weak_ptr<Watch>& weak) {
    const std::shared_ptr<Watch> watch = weak.lock();
    if (watch) watch->since.add(*checked, latest_->map());
    return !watch;
  });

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
  const std::size_t copy_work = latest_->map().bytes() / kBytesPerWork;
  std::erase_if(spares_, [&](const Spare& spare) { return spare.missed_work > copy_work; });
  if (first_added_arc != nullptr && !edit.add_arcs.empty()) *first_added_arc = checked->first_added_arc;
  return latest_->number();
}

std::shared_ptr<RevisionChain::Watch> RevisionChain::watch() {
  const std::scoped_lock no_edit(edit_mutex_);
  auto watch = std::make_shared<Watch>(Watch{latest_});
  watches_.push_back(watch);
  return watch;
}

void RevisionChain::set_index(Moves moves, std::unique_ptr<Index> index, const Watch& watch) {
  const std::scoped_lock no_edit(edit_mutex_);
  latest_->index(moves).set(std::move(index), watch.since);
  spares_.clear();  // they have the old one
}

std::size_t RevisionChain::bytes() const {
  const std::scoped_lock no_edit(edit_mutex_);
  std::size_t total = latest_->bytes() + latest_->kept_states()->bytes();
  for (const Spare& spare : spares_) total += spare.revision->bytes();
  return total;
}

void RevisionChain::shed() {
  const std::scoped_lock no_edit(edit_mutex_);
  spares_.clear();
  latest_->map().shed();
  latest_->derived().shed();
  latest_->priced().shed();
  latest_->kept_states()->shed();
}

std::shared_ptr<Revision> RevisionChain::take_copy() {
  const auto idle = std::find_if(spares_.rbegin(), spares_.rend(),
                                 [](const Spare& spare) { return is_sole_holder(spare.revision); });
  if (idle == spares_.rend()) return std::make_shared<Revision>(*latest_);
  const Spare spare = std::move(*idle);
  spares_.erase(std::next(idle).base());
  for (const auto& edit : spare.missed) spare.revision->apply(*edit);
  return spare.revision;
}

}  // namespace astar
