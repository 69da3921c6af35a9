#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "solver/index/changes.h"
#include "solver/map/map.h"

namespace astar {

class Cursor;

// One revision's index under one move rule, if it has one. Any thread may use it.
//
// An edit is only noted here. The index follows when a query needs it, and takes all the edits since at once.
// `auto` lets it do so only when the queries to come are likely to repay that, so that an index never slows a
// map that changes faster than it is searched. Efforts are counted in expansions of A*, not by the clock.
class RevisionIndex {
 public:
  // The index, with a cursor, which is too costly to make for one query.
  class Lease {
   public:
    Lease();
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease();

    explicit operator bool() const { return index_ != nullptr; }
    // Null for an index without a hierarchy.
    Cursor* cursor() const { return cursor_.get(); }
    const Index& index() const { return *index_; }
    // For queries after the one that it was leased for.
    void count(std::uint64_t queries) { queries_ += queries; }
    // Tells what a query took, if the index has no hierarchy.
    void note_search(std::uint64_t effort) {
      ++searches_;
      effort_ += effort;
    }

   private:
    friend class RevisionIndex;
    RevisionIndex* owner_ = nullptr;
    std::shared_ptr<const Index> index_;
    std::unique_ptr<Cursor> cursor_;
    std::uint64_t queries_ = 0;
    std::uint64_t searches_ = 0;
    std::uint64_t effort_ = 0;
  };

  struct Condition {
    bool exists = false;
    bool is_worn = false;        // a new one would be better
    bool is_far_behind = false;  // and following would take about as long as building that
    std::size_t bytes = 0;
    bool has_hierarchy = false;
  };

  // The map must outlive it.
  explicit RevisionIndex(const Map& map);
  ~RevisionIndex();

  // `since` is what the index lacks.
  void set(std::unique_ptr<Index> index, Changes since);
  // The two share the index until one of them has it follow an edit.
  void copy(RevisionIndex& original);
  // For an edit, while nobody else holds the revision.
  void note(const CheckedEdit& edit);

  // These fill an empty lease, or return false. The first does so whenever there is an index, and the second
  // only if it pays, given that this many queries are about to be made.
  bool lease(Lease& lease);
  bool lease_if_it_pays(Lease& lease, std::uint64_t queries);
  // Tells what a query took that was refused a lease.
  void note_search(std::uint64_t effort);

  bool exists() const { return exists_.load(std::memory_order_relaxed); }
  // Whether the index serves an agent that does not fit everywhere.
  bool serves_any_agent() const { return serves_any_agent_.load(std::memory_order_relaxed); }
  Condition condition();
  // An index that several revisions hold is counted once between them.
  std::size_t share_of_bytes();
  // Frees the cursors that no search has used since the last call.
  void release_unused();

 private:
  // What has been learnt about the queries.
  struct Demand {
    std::uint64_t queries = 0;          // since the last edit
    std::uint64_t earlier_queries = 0;  // between the edits before
    double search_effort = 0;           // of a query without the index
    double guided_effort = 0;           // of one with it, when it has no hierarchy
    bool is_measured = false;
    double lost = 0;    // by searching, while the index was too far behind to catch up
    double credit = 0;  // how much following may cost before a search must be measured again
  };

  std::uint64_t queries_to_come(std::uint64_t now) const;
  bool pays(std::uint64_t queries);
  void follow(std::uint64_t queries);
  void fill(Lease& lease);

  const Map& map_;
  std::atomic<bool> exists_ = false;
  std::atomic<bool> serves_any_agent_ = false;
  std::mutex mutex_;
  std::shared_ptr<Index> index_;
  Changes changes_;
  Changes latest_changes_;  // with no query between them
  bool is_edited_ = false;  // since the index was built
  Demand demand_;
  std::vector<std::unique_ptr<Cursor>> idle_;
  std::size_t leased_ = 0;
  std::size_t unused_ = 0;  // how many of the first in `idle_`
};

}  // namespace astar
