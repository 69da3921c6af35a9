#include "solver/fleet/check.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "solver/fail.h"
#include "solver/fleet/conflicts.h"

namespace astar {

FleetCheck::FleetCheck(Snapshot revision, std::vector<Agent> agents, const Travel& travel)
    : agents_(std::move(agents)), site_(std::move(revision), travel, agents_) {
  if (travel.snap != 0) reject("snap would move the places of the plan that is to be checked");
}

bool FleetCheck::advance(std::uint64_t budget) {
  std::int64_t work = fleet::work_for(budget);
  if (!site_.advance(work)) return false;
  for (; paths_.size() < agents_.size(); work -= std::ssize(paths_.back())) {
    if (work <= 0) return false;
    check_path(static_cast<fleet::AgentId>(paths_.size()));
  }
  check_conflicts();
  return true;
}

void FleetCheck::note(Flaw flaw) {
  if (!flaw_ || flaw.step < flaw_->step) flaw_ = std::move(flaw);
}

void FleetCheck::check_path(fleet::AgentId agent) {
  const Agent& given = agents_[agent];
  const std::vector<NodeId>& path = paths_.emplace_back(site_.locate_path(given, agent));
  if (path.empty()) reject("agent {} has no path; one that never moves needs its one place", agent);
  const auto complain = [&](std::uint32_t step, std::string_view what, const std::string& detail = "") {
    note({fill_in("agent {} is at {} at step {}, {}{}",
                  {agent, site_.describe(path[step]), step, what, detail}),
          {agent},
          step});
  };
  const auto check_end = [&](const std::optional<Place>& place, std::size_t step, const char* role,
                             const char* what) {
    const NodeId wanted = place ? site_.locate(*place, agent, role) : path[step];
    if (wanted != path[step]) complain(static_cast<std::uint32_t>(step), what, site_.describe(wanted));
  };
  check_end(given.start, 0, "start", "but starts at ");
  for (std::uint32_t step = 0; step < path.size(); ++step) {
    const fleet::Vertex vertex = site_.vertex_of(path[step]);
    if (vertex == fleet::kNoVertex) return complain(step, "which is blocked");
    if (step > 0 && path[step] != path[step - 1] &&
        !site_.roadmap().has_step(site_.vertex_of(path[step - 1]), vertex))
      return complain(step, "but no step leads there from ", site_.describe(path[step - 1]));
  }
  check_end(given.goal, path.size() - 1, "goal", "where its path ends, but its goal is ");
}

void FleetCheck::check_conflicts() {
  const std::vector<fleet::Conflict> conflicts = fleet::list_conflicts(paths_);
  if (conflicts.empty()) return;
  const auto [first, second, node, step, is_swap] = std::ranges::min(
      conflicts, {}, [](const fleet::Conflict& it) { return std::tuple(it.step, it.vertex); });
  const auto [low, high] = std::minmax(first, second);
  const std::string what = is_swap ? fill_in("change places between {} and {}",
                                             {site_.describe(node), site_.describe(paths_[first][step])})
                                   : "are both at " + site_.describe(node);
  note({fill_in("agents {} and {} {} at step {}", {low, high, what, step}),
        {low, high},
        static_cast<std::uint32_t>(step)});
}

}  // namespace astar
