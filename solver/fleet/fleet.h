#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <vector>

#include "solver/fleet/plan.h"
#include "solver/query/solver.h"
#include "solver/revision/revision.h"

namespace astar {

// Plans for many agents at once, so that none collide. It is resumable, like a Search. One thread at a time
// may use it, and others may each run a Helper.
class Fleet {
 public:
  class Helper;

  // The clock starts here.
  Fleet(const Solver& solver, Snapshot revision, std::vector<Agent> agents, FleetOptions options);
  Fleet(const Fleet&) = delete;
  Fleet& operator=(const Fleet&) = delete;
  ~Fleet();

  // Returns true once it is done. It returns early with the first plan.
  bool advance(std::uint64_t budget);
  // Ends the work, helpers' too. Any thread may call it.
  void stop();

  // Whether there is a plan that is cheaper than the one that `plan` last gave. The first counts at once, and
  // another once the interval has passed since `note_sent`, so that a slow reader leaves time for planning.
  bool has_better_plan(std::chrono::milliseconds interval) const;
  void note_sent();
  // The best so far, or once it is done, the outcome.
  FleetPlan plan();

 private:
  class Run;
  std::unique_ptr<Run> run_;
};

// Improves a fleet's plan on a further thread. The fleet must outlive it.
class Fleet::Helper {
 public:
  // Waits until the fleet has a plan to improve, or is done or stopped. Each helper needs its own number,
  // from 1.
  Helper(Fleet& fleet, unsigned number);
  Helper(const Helper&) = delete;
  Helper& operator=(const Helper&) = delete;
  ~Helper();

  // Returns true once there is no more to do.
  bool advance(std::uint64_t budget);

 private:
  friend class Fleet::Run;
  struct Work;

  Run& run_;
  std::unique_ptr<Work> work_;
};

}  // namespace astar
