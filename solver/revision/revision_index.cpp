#include "solver/revision/revision_index.h"

#include <algorithm>
#include <utility>

#include "solver/copy_on_write.h"
#include "solver/index/cursor.h"

namespace astar {
namespace {

// Until there is something to go by: the queries between edits, and the least that one takes.
constexpr std::uint64_t kUsualQueries = 64;
constexpr double kLeastUsualEffort = 1000;
// Searches that are made only to be measured take at most about one part in this many of the time.
constexpr double kCreditPerSearch = 64;
// The efforts are estimates, so following must promise to save this many times what it costs.
constexpr double kReturnOnEffort = 1.75;
constexpr double kWeightOfLatestSearch = 1.0 / 16;
// Joining a query's ends to the index, and writing its route.
constexpr double kEffortPerQuery = 350;

}  // namespace

RevisionIndex::Lease::Lease() = default;

RevisionIndex::Lease::~Lease() {
  if (!index_) return;
  const std::scoped_lock lock(owner_->mutex_);
  --owner_->leased_;
  owner_->demand_.queries += queries_;
  if (searches_ > 0) {
    const auto searches = static_cast<double>(searches_);
    double& mean = owner_->demand_.guided_effort;
    mean +=
        std::min(searches * kWeightOfLatestSearch, 1.0) * ((static_cast<double>(effort_) / searches) - mean);
  }
  if (cursor_ && owner_->index_ == index_) owner_->idle_.push_back(std::move(cursor_));
}

RevisionIndex::RevisionIndex(const Map& map) : map_(map) {}
RevisionIndex::~RevisionIndex() = default;

void RevisionIndex::set(std::unique_ptr<Index> index, Changes since) {
  std::shared_ptr<Index> other = std::move(index);  // the old one is freed after the lock is let go
  const std::scoped_lock lock(mutex_);
  idle_.clear();
  index_.swap(other);
  exists_ = true;
  serves_any_agent_ = !index_->has_network();
  is_edited_ = since.any;
  changes_ = std::move(since);
  if (other) return;
  const double usual = std::max(index_->effort_to_search(map_), kLeastUsualEffort);
  demand_ = {.earlier_queries = kUsualQueries, .search_effort = usual, .credit = usual};
}

void RevisionIndex::copy(RevisionIndex& original) {
  const std::scoped_lock lock(original.mutex_);
  index_ = original.index_;
  exists_ = index_ != nullptr;
  serves_any_agent_ = original.serves_any_agent();
  changes_ = original.changes_;
  latest_changes_ = original.latest_changes_;
  is_edited_ = original.is_edited_;
  demand_ = original.demand_;
}

void RevisionIndex::note(const CheckedEdit& edit) {
  if (!index_) return;
  if (demand_.queries > 0) {
    demand_.earlier_queries = std::exchange(demand_.queries, 0);
    latest_changes_ = {};
  }
  changes_.add(edit, map_);
  latest_changes_.add(edit, map_);
  is_edited_ = true;
}

bool RevisionIndex::lease(Lease& lease) {
  const std::scoped_lock lock(mutex_);
  ++demand_.queries;
  if (changes_.any) follow(queries_to_come(1));
  if (index_) fill(lease);
  return index_ != nullptr;
}

bool RevisionIndex::lease_if_it_pays(Lease& lease, std::uint64_t queries) {
  const std::scoped_lock lock(mutex_);
  demand_.queries += queries;
  // A matrix that is refused floods the map, which measures no search and so would never renew the credit.
  const bool must_measure = queries == 1 && demand_.credit <= 0;
  if (changes_.any && !must_measure && pays(queries_to_come(queries))) follow(queries_to_come(queries));
  if (!index_ || changes_.any) return false;
  fill(lease);
  return true;
}

// As many queries are expected as came between the last edits or, once those have come, as many again.
std::uint64_t RevisionIndex::queries_to_come(std::uint64_t now) const {
  const std::uint64_t before = demand_.queries - now;
  return std::max(demand_.queries, demand_.earlier_queries - std::min(demand_.earlier_queries, before));
}

bool RevisionIndex::pays(std::uint64_t queries) {
  const indexing::Hierarchy* hierarchy = index_->hierarchy();
  const double with_index =
      kEffortPerQuery +
      (hierarchy != nullptr ? static_cast<double>(hierarchy->effort_to_query()) : demand_.guided_effort);
  // However short the searches, the index comes back in the end on a map that is left alone.
  const double saving = std::max(demand_.search_effort - with_index, 1.0);
  const double gain = static_cast<double>(queries) * saving / kReturnOnEffort;
  if (gain < static_cast<double>(index_->effort_to_follow(latest_changes_))) return false;
  // Keeping up would pay, so earlier edits that it passed over are made up for once they have cost as much.
  const auto effort = static_cast<double>(index_->effort_to_follow(changes_));
  demand_.lost += saving;
  if (gain + demand_.lost < effort) return false;
  demand_.lost = 0;
  demand_.credit -= effort;
  return true;
}

void RevisionIndex::note_search(std::uint64_t effort) {
  const std::scoped_lock lock(mutex_);
  const double weight = std::exchange(demand_.is_measured, true) ? kWeightOfLatestSearch : 1;
  demand_.search_effort += weight * (static_cast<double>(effort) - demand_.search_effort);
  demand_.credit = kCreditPerSearch * std::max(demand_.search_effort, 1.0);
}

// Nobody has a lease on this revision's index while it is behind.
void RevisionIndex::follow(std::uint64_t queries) {
  std::vector<std::unique_ptr<Cursor>> cursors = std::move(idle_);
  std::shared_ptr<Index> index = std::move(index_);  // it is dropped unless all goes well
  const Changes changes = std::exchange(changes_, {});
  exists_ = false;
  if (!is_sole_holder(index)) {
    cursors.clear();
    index = index->clone();
  }
  if (!index->follow(map_, changes, {static_cast<double>(queries), demand_.search_effort})) return;
  if (index->hierarchy() == nullptr) cursors.clear();
  for (const auto& cursor : cursors) cursor->forget_ends();
  idle_ = std::move(cursors);
  index_ = std::move(index);
  exists_ = true;
}

void RevisionIndex::fill(Lease& lease) {
  idle_.reserve(idle_.size() + leased_ + 1);  // so that giving one back cannot throw
  if (idle_.empty() && index_->hierarchy() != nullptr) idle_.push_back(std::make_unique<Cursor>(*index_));
  lease.owner_ = this;
  lease.index_ = index_;
  ++leased_;
  if (idle_.empty()) return;
  lease.cursor_ = std::move(idle_.back());
  idle_.pop_back();
  unused_ = std::min(unused_, idle_.size());
}

RevisionIndex::Condition RevisionIndex::condition() {
  const std::scoped_lock lock(mutex_);
  if (!index_) return {};
  const bool is_worn = index_->lacks_tables() || (is_edited_ && index_->is_worn_by(map_));
  return {true, is_worn, is_worn && changes_.everything, index_->bytes(), index_->hierarchy() != nullptr};
}

std::size_t RevisionIndex::share_of_bytes() {
  const std::scoped_lock lock(mutex_);
  if (!index_) return 0;
  const auto holders = static_cast<std::size_t>(index_.use_count());
  return index_->bytes() / (holders - std::min(holders - 1, leased_));
}

void RevisionIndex::release_unused() {
  const std::scoped_lock lock(mutex_);
  idle_.erase(idle_.begin(), idle_.begin() + static_cast<std::ptrdiff_t>(std::min(unused_, idle_.size())));
  unused_ = idle_.size();
}

}  // namespace astar
