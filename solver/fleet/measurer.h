#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "solver/fleet/site.h"

namespace astar::fleet {

// Gives tasks their distance tables as they are needed: from the survey, or else by a sweep.
class Measurer {
 public:
  // Throws if the tables would be past the limit.
  Measurer(Instance& instance, Survey& survey);

  // `solved` once all of these agents have their tables, and `impossible` if `cut_off` cannot reach its goal.
  Verdict advance(std::span<const AgentId> agents, std::int64_t& work);
  AgentId cut_off() const { return cut_off_; }
  // The sum of the distances so far.
  std::uint64_t lower_bound() const { return lower_bound_; }
  bool is_complete() const { return tables_.size() == instance_.tasks.size(); }
  // With the tables that are still to come.
  std::size_t bytes() const { return table_bytes_ + (sweep_ ? sweep_->bytes() : 0); }

 private:
  void start_batch(std::span<const AgentId> agents, std::int64_t& work);
  void finish_batch(std::int64_t& work);
  // Without a distance, it walks down the table to count one.
  void give(AgentId agent, Survey::Words words, std::int64_t& work, std::optional<int> distance = {});

  Instance& instance_;
  Survey& survey_;
  std::size_t table_bytes_;
  Survey::Words zeros_;  // for agents that have no goal
  std::optional<DistanceSweep> sweep_;
  std::vector<AgentId> batch_;
  std::vector<bool> is_missing_;  // from the survey
  std::vector<Survey::Words> tables_;
  std::uint64_t lower_bound_ = 0;
  AgentId cut_off_ = kNobody;
};

}  // namespace astar::fleet
