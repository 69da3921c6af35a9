#include "solver/fleet/measurer.h"

#include <algorithm>
#include <utility>

#include "solver/fail.h"

namespace astar::fleet {
namespace {

constexpr std::size_t kMaxTableBytes = std::size_t{2} << 30U;
// A first plan holds every agent's place at every step.
constexpr std::uint64_t kMaxAgentSteps = std::uint64_t{1} << 26U;

Survey::Words share(std::vector<std::uint16_t> words) {
  const auto owner = std::make_shared<const std::vector<std::uint16_t>>(std::move(words));
  return {owner, owner->data()};
}

}  // namespace

Measurer::Measurer(Instance& instance, Survey& survey)
    : instance_(instance),
      survey_(survey),
      table_bytes_(DistanceTable::bytes_for(instance.roadmap) *
                   (instance.tasks.size() - std::ranges::count(instance.tasks, kNoVertex, &Task::goal))),
      zeros_(share(std::vector<std::uint16_t>(DistanceTable::words_for(instance.roadmap)))),
      is_missing_(instance.tasks.size()) {
  if (table_bytes_ > kMaxTableBytes) {
    fail(Fault::over_limit,
         "the distances of {} agents over {} places would take {} MiB, past the limit of {}",
         instance.tasks.size(), instance.roadmap.size(), table_bytes_ >> 20U, kMaxTableBytes >> 20U);
  }
}

Verdict Measurer::advance(std::span<const AgentId> agents, std::int64_t& work) {
  while (cut_off_ == kNobody && work > 0) {
    if (batch_.empty()) {
      start_batch(agents, work);
      if (is_complete()) sweep_.reset();
      if (batch_.empty() && cut_off_ == kNobody) return Verdict::solved;
    } else if (sweep_->advance(work)) {
      finish_batch(work);
    }
  }
  return cut_off_ == kNobody ? Verdict::undecided : Verdict::impossible;
}

void Measurer::start_batch(std::span<const AgentId> agents, std::int64_t& work) {
  for (const AgentId agent : agents) {
    if (instance_.tasks[agent].table) continue;
    const Vertex goal = instance_.tasks[agent].goal;
    Survey::Words words = goal == kNoVertex ? zeros_ : is_missing_[agent] ? nullptr : survey_.table_of(goal);
    is_missing_[agent] = !words;
    words ? give(agent, std::move(words), work) : batch_.push_back(agent);
  }
  if (batch_.empty()) return;
  const auto goal_of = [this](AgentId agent) { return instance_.tasks[agent].goal; };
  const std::size_t count = std::min(batch_.size(), DistanceSweep::kLanes);
  std::ranges::nth_element(batch_, batch_.begin() + count, {}, goal_of);
  batch_.resize(count);
  std::vector<Vertex> goals(count);
  std::ranges::transform(batch_, goals.begin(), goal_of);
  if (!sweep_) sweep_.emplace(instance_.roadmap);
  sweep_->start(goals);
  work -= std::ssize(instance_.roadmap.nodes) / 32;
}

void Measurer::finish_batch(std::int64_t& work) {
  std::vector<std::vector<std::uint16_t>> tables = sweep_->tables();
  work -= std::ssize(instance_.roadmap.nodes) / 16;
  for (std::size_t lane = 0; lane < batch_.size(); ++lane) {
    Survey::Words words = share(std::move(tables[lane]));
    survey_.keep(instance_.tasks[batch_[lane]].goal, words);
    give(batch_[lane], std::move(words), work, sweep_->distance(lane, instance_.tasks[batch_[lane]].start));
  }
  batch_.clear();
}

void Measurer::give(AgentId agent, Survey::Words words, std::int64_t& work, std::optional<int> distance) {
  Task& task = instance_.tasks[agent];
  task.table = DistanceTable(words.get(), instance_.roadmap);
  tables_.push_back(std::move(words));
  if (DistanceTable::is_cut_off(task.table.code(task.start))) {
    cut_off_ = std::min(cut_off_, agent);
    return;
  }
  task.distance = distance ? *distance : cost_of(shortest_route(instance_.roadmap, task));
  lower_bound_ += task.distance;
  work -= task.distance / 8;
  if (task.distance * instance_.tasks.size() > kMaxAgentSteps) {
    fail(Fault::over_limit,
         "{} agents over the {} steps that agent {} needs are past the limit of {} steps in all",
         instance_.tasks.size(), task.distance, agent, kMaxAgentSteps);
  }
}

}  // namespace astar::fleet
