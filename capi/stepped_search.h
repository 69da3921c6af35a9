#pragma once

#include <astar.h>

#include <atomic>
#include <cstdint>
#include <exception>
#include <vector>

#include "solver/map/path.h"
#include "solver/search/progress.h"

// A search that its caller advances: of a map, or of an implicit graph.
struct astar_search {
 public:
  astar_search() = default;
  astar_search(const astar_search&) = delete;
  astar_search& operator=(const astar_search&) = delete;
  virtual ~astar_search() = default;

  const astar_progress& advance(std::uint64_t budget);
  void cancel() { cancelled_ = true; }
  const astar::Path& best_path();
  astar_result* result() const;

 protected:
  // Advances the solver's search and takes note of what it did. Returns whether it is done.
  template <class Search>
  bool drive(Search& search, std::uint64_t budget) {
    const bool done = search.advance(budget);
    const auto events = search.events();
    events_.insert(events_.end(), events.begin(), events.end());
    summary_ = search.progress();
    return done;
  }

 private:
  virtual bool step(std::uint64_t budget) = 0;
  virtual const astar::Path& find_best_path() = 0;
  virtual astar_result* copy_result() const = 0;

  std::atomic<bool> cancelled_ = false;
  std::exception_ptr failure_;
  std::vector<astar::Event> events_;
  astar::Progress summary_;
  astar_progress progress_{};
};
