#include "solver/fleet/fleet.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <utility>

#include "solver/fail.h"
#include "solver/fleet/conflicts.h"
#include "solver/fleet/planner.h"
#include "solver/search/workspace.h"

namespace astar {
namespace fleet {
namespace {

constexpr double kMaxSeconds = 86'400;

std::vector<Passage> order_of_passing(std::span<const Route> paths) {
  const std::vector<Visit> visits = list_visits(paths);
  std::vector<Passage> order;
  for (auto first = visits.begin(), end = first; first != visits.end(); first = end) {
    end = std::find_if(first, visits.end(), [&](const Visit& it) { return it.vertex != first->vertex; });
    if (std::all_of(first, end, [&](const Visit& it) { return it.agent == first->agent; })) continue;
    for (const Visit& it : std::span(first, end))
      order.push_back({it.vertex, it.agent, static_cast<std::uint32_t>(it.begin)});
  }
  return order;
}

}  // namespace
}  // namespace fleet

struct Fleet::Helper::Work {
  Work(const Solver& solver, const fleet::Planner& planner, std::uint64_t seed)
      : memory(solver.workspaces()), lns(planner.instance(), *planner.incumbent(), seed) {}

  WorkspacePool::Claim memory;
  fleet::Lns lns;
};

class Fleet::Run {
 public:
  Run(const Solver& solver, Snapshot revision, std::vector<Agent> agents, FleetOptions options)
      : solver_(solver),
        options_(std::move(options)),
        agents_(std::move(agents)),
        site_(std::move(revision), options_.travel, agents_),
        memory_(solver.workspaces()) {
    if (const double seconds = options_.time_limit(); !(seconds >= 0 && seconds <= fleet::kMaxSeconds))
      reject("seconds is {}; it must be from 0 to {}", seconds, fleet::kMaxSeconds);
  }

  bool advance(std::uint64_t budget) {
    for (std::int64_t work = fleet::work_for(budget); work > 0 && !is_over_;) {
      work -= planner_ ? planner_->step() : survey();
      memory_.resize(site_.unshared_bytes() + (planner_ ? planner_->bytes() : 0));
      if (planner_ && planner_->incumbent() != nullptr && first_micros_ == 0) {
        first_micros_ = micros();
        work = 0;
      }
      if ((planner_ && planner_->is_done()) || is_out_of_time()) announce(is_over_);
    }
    if (!is_improving_ && planner_ && planner_->is_improving()) announce(is_improving_);
    return is_over_;
  }

  void stop() { announce(is_over_); }
  bool is_over() const { return is_over_ || is_out_of_time(); }

  // Null if there is nothing for a helper to do.
  std::unique_ptr<Helper::Work> wait_for_work(unsigned number) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return is_over_ || is_improving_; });
    if (is_over_) return nullptr;
    lock.unlock();
    return std::make_unique<Helper::Work>(solver_, *planner_, fleet::Random(options_.seed + number).next());
  }

  bool has_better_plan(std::chrono::milliseconds interval) const {
    if (first_micros_ == 0) return false;
    return !given_cost_ || (std::cmp_less(planner_->incumbent()->cost(), *given_cost_) &&
                            micros() >= sent_micros_ + (1e3 * static_cast<double>(interval.count())));
  }

  void note_sent() { sent_micros_ = micros(); }

  FleetPlan plan() {
    FleetPlan plan = planner_ ? planner_->summary() : FleetPlan();
    plan.is_final = is_over_;
    plan.revision = site_.revision();
    plan.first_micros = first_micros_;
    if (plan.outcome == Outcome::found) {
      plan.paths = planner_->incumbent()->routes();
      given_cost_ = plan.cost = fleet::cost_of(plan.paths);
      plan.optimal = plan.optimal || plan.cost == plan.lower_bound;
      for (std::vector<NodeId>& path : plan.paths) {
        plan.makespan = std::max<std::uint32_t>(plan.makespan, fleet::cost_of(path));
        for (NodeId& node : path) node = site_.roadmap().nodes[node];
      }
      if (options_.order && plan.is_final) plan.order = fleet::order_of_passing(plan.paths);
    } else if (plan.outcome == Outcome::limit_reached) {
      plan.reason = "no plan was found in time, though one may exist";
    }
    plan.micros = micros();
    return plan;
  }

 private:
  std::int64_t survey() {
    constexpr std::int64_t kSurveyPiece = 4096;
    std::int64_t work = kSurveyPiece;
    if (site_.advance(work)) planner_.emplace(site_, agents_, options_);
    return kSurveyPiece;
  }

  double micros() const {
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - began_).count();
  }
  bool is_out_of_time() const { return micros() >= 1e6 * options_.time_limit(); }

  void announce(std::atomic<bool>& flag) {
    const std::scoped_lock lock(mutex_);
    flag = true;
    changed_.notify_all();
  }

  const std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  const Solver& solver_;
  const FleetOptions options_;
  std::vector<Agent> agents_;
  fleet::Site site_;
  std::optional<fleet::Planner> planner_;
  WorkspacePool::Claim memory_;
  double first_micros_ = 0;
  std::optional<std::uint64_t> given_cost_;
  double sent_micros_ = 0;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<bool> is_improving_ = false;
  std::atomic<bool> is_over_ = false;
};

Fleet::Fleet(const Solver& solver, Snapshot revision, std::vector<Agent> agents, FleetOptions options)
    : run_(std::make_unique<Run>(solver, std::move(revision), std::move(agents), std::move(options))) {}
Fleet::~Fleet() = default;
bool Fleet::advance(std::uint64_t budget) { return run_->advance(budget); }
void Fleet::stop() { run_->stop(); }
bool Fleet::has_better_plan(std::chrono::milliseconds interval) const {
  return run_->has_better_plan(interval);
}
void Fleet::note_sent() { run_->note_sent(); }
FleetPlan Fleet::plan() { return run_->plan(); }

Fleet::Helper::Helper(Fleet& fleet, unsigned number) : run_(*fleet.run_), work_(run_.wait_for_work(number)) {}
Fleet::Helper::~Helper() = default;

bool Fleet::Helper::advance(std::uint64_t budget) {
  for (std::int64_t work = fleet::work_for(budget); work_ && !run_.is_over(); work_->lns.iterate(work)) {
    if (work <= 0) return false;
    try {
      work_->memory.resize(work_->lns.bytes());
    } catch (const Error&) {
      break;  // the fleet does without a helper that the budget has no room for
    }
  }
  work_.reset();
  return true;
}

}  // namespace astar
