#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "solver/fleet/lacam.h"
#include "solver/fleet/lns.h"
#include "solver/fleet/prover.h"
#include "solver/fleet/repair.h"

namespace astar::fleet {

// Shares out the work among the methods, in pieces of a fixed size, so that a plan never depends on a
// caller's slices. The first plan is the agents' earlier one, mended, or else LaCAM's, or if that is slow to
// come, one by prioritized planning. Large neighbourhood search improves it, while prioritized planning tries
// to make a better one from nothing. The prover runs beside them all.
class Planner {
 public:
  // The site must have its survey. Throws if two agents share a start or a goal. All three must outlive it.
  Planner(const Site& site, const std::vector<Agent>& agents, const FleetOptions& options);

  // Does one piece of work, and returns how much it was.
  std::int64_t step();
  bool is_done() const { return is_done_; }
  // Null until there is a plan.
  Incumbent* incumbent() const { return incumbent_.get(); }
  // Once it is improving the plan, the instance changes no more.
  bool is_improving() const { return lns_ != nullptr; }
  const Instance& instance() const { return instance_; }
  // What is known of the outcome, without the paths, their costs and the times.
  FleetPlan summary() const;
  std::size_t bytes() const;

 private:
  void read_tasks();
  void check_distinct(const std::vector<NodeId>& nodes, std::string_view role) const;
  Route earlier_route(AgentId agent) const;
  void mend(std::int64_t& work);
  void start_repair();
  void advance_repair(std::int64_t& work);
  void search(std::int64_t& work);
  void improve(std::int64_t& work);
  void prove(std::int64_t& work);
  void take(const std::vector<Route>& routes);
  void rule_out(Outcome outcome, std::string reason, std::vector<AgentId> agents = {});
  void rule_out_cut_off(AgentId agent);

  const Site& site_;
  const std::vector<Agent>& agents_;
  const FleetOptions& options_;
  Instance instance_;
  std::vector<AgentId> everyone_;
  std::optional<Measurer> measurer_;
  std::unique_ptr<Repair> repair_;
  std::unique_ptr<Lacam> lacam_;
  std::unique_ptr<Incumbent> incumbent_;
  std::unique_ptr<Lns> lns_;
  std::unique_ptr<Prover> prover_;
  AgentId offered_ = 0;  // how many earlier paths have been looked at
  int attempts_ = 0;     // by prioritized planning
  bool was_measured_ = false;
  bool may_prove_ = false;
  // How far these two are ahead of their shares of the work.
  std::int64_t prover_lead_ = 0;
  std::int64_t repair_lead_ = 0;
  bool is_done_ = false;
  FleetPlan verdict_;
};

}  // namespace astar::fleet
