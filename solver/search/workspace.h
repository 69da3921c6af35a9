#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <vector>

#include "solver/search/frontier.h"
#include "solver/search/label_memory.h"
#include "solver/search/successors.h"

namespace astar {

// All the memory of one search. Labels of one size have one layout, so any map can reuse them.
struct Workspace {
  Workspace(std::size_t label_size, std::size_t label_count)
      : label_size(label_size), labels(label_size * label_count) {}

  std::size_t bytes() const { return labels.bytes() + frontier.bytes(); }

  std::size_t label_size;
  LabelMemory labels;
  Frontier frontier;
  SuccessorBuffer successors;
  std::size_t leased_bytes = 0;
  bool recently_used = true;
};

// Keeps workspaces warm between searches, within a budget. Any thread may use it.
class WorkspacePool {
 public:
  struct GiveBack {
    WorkspacePool* pool;
    void operator()(Workspace* workspace) const noexcept {
      pool->take_back(std::unique_ptr<Workspace>(workspace));
    }
  };
  using Lease = std::unique_ptr<Workspace, GiveBack>;

  // Counts memory that is not a workspace against the same budget.
  class Claim {
   public:
    explicit Claim(WorkspacePool& pool) : pool_(pool) {}
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;
    ~Claim() { resize(0); }

    // Throws Fault::over_limit, and changes nothing, if there is not enough left to grow.
    void resize(std::size_t bytes);

   private:
    WorkspacePool& pool_;
    std::size_t bytes_ = 0;
  };

  WorkspacePool(std::size_t max_leased_bytes, std::size_t max_idle_bytes);

  // Throws Fault::over_limit when the budget is spent.
  Lease lease(std::size_t label_size, std::size_t label_count);
  // Memory for anything but labels, which holds whatever was left in it. No label has this size, so no search
  // takes that for its own.
  Lease lease_bytes(std::size_t bytes) { return lease(3, (bytes / 3) + 1); }
  std::size_t leased_bytes() const;
  // Frees the workspaces that no search has used since the last call.
  void release_unused();

 private:
  void check_room(std::size_t needed, std::size_t held_by_others) const;
  void take_back(std::unique_ptr<Workspace> workspace) noexcept;

  const std::size_t max_leased_bytes_;
  const std::size_t max_idle_bytes_;
  mutable std::mutex mutex_;
  std::vector<std::unique_ptr<Workspace>> idle_;  // the latest to come back is last
  std::size_t leased_bytes_ = 0;
  std::size_t idle_bytes_ = 0;
};

}  // namespace astar
