#include "capi/stepped_search.h"

#include <algorithm>
#include <cstddef>

#include "capi/boundary.h"
#include "capi/reporter.h"

using namespace astar;
using namespace astar::capi;

static_assert(offsetof(astar_event, parent) == offsetof(Event, parent) &&
              offsetof(astar_event, g) == offsetof(Event, g) &&
              offsetof(astar_event, f) == offsetof(Event, f) &&
              offsetof(astar_event, kind) == offsetof(Event, kind));
static_assert(ASTAR_EXPANDED == static_cast<int>(EventKind::expanded));

const astar_progress& astar_search::advance(std::uint64_t budget) {
  if (failure_) std::rethrow_exception(failure_);
  events_.clear();
  bool done = progress_.done;
  try {
    while (!done) {
      if (cancelled_) fail(Fault::cancelled, "the search was cancelled");
      const std::uint64_t slice = std::min(budget, kSlice);
      done = step(slice);
      budget -= slice;
      if (budget == 0) break;
    }
  } catch (...) {
    failure_ = std::current_exception();
    throw;
  }
  progress_ = {done,
               summary_.counters.expanded,
               summary_.counters.opened,
               summary_.open,
               summary_.bound,
               same_layout<astar_event>(events_.data()),
               events_.size()};
  return progress_;
}

const Path& astar_search::best_path() {
  if (failure_) std::rethrow_exception(failure_);
  return find_best_path();
}

astar_result* astar_search::result() const {
  if (failure_) std::rethrow_exception(failure_);
  if (!progress_.done) reject("the search has no result yet; advance it until it is done");
  return copy_result();
}

astar_status astar_search_advance(astar_search* search, uint64_t budget, const astar_progress** progress,
                                  astar_error* error) {
  return guarded(error, [&] {
    if (progress != nullptr) *progress = nullptr;
    const astar_progress& made = required(search, "search").advance(budget);
    if (progress != nullptr) *progress = &made;
  });
}

astar_status astar_search_best_path(astar_search* search, const astar_node** path, size_t* length,
                                    astar_error* error) {
  return guarded(error, [&] {
    auto& out = output(path, "path");
    required(length, "length") = 0;
    const auto& best = required(search, "search").best_path().nodes;
    out = best.data();
    *length = best.size();
  });
}

astar_status astar_search_best_line(astar_search* search, const astar_point** line, size_t* length,
                                    astar_error* error) {
  return guarded(error, [&] {
    auto& out = output(line, "line");
    required(length, "length") = 0;
    const auto& best = required(search, "search").best_path().line;
    out = same_layout<astar_point>(best.data());
    *length = best.size();
  });
}

astar_status astar_search_result(const astar_search* search, astar_result** result, astar_error* error) {
  return guarded(error, [&] {
    auto& out = output(result, "result");
    out = required(search, "search").result();
  });
}

void astar_search_cancel(astar_search* search) {
  if (search != nullptr) search->cancel();
}

void astar_search_free(astar_search* search) { delete search; }
