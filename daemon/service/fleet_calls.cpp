// Planning for fleets, and checking plans.

#include <algorithm>
#include <chrono>
#include <memory>

#include "daemon/pool/parallel.h"
#include "daemon/service/handlers.h"
#include "solver/fleet/check.h"
#include "solver/fleet/fleet.h"
#include "wire/fleet.h"
#include "wire/query.h"

namespace astar::daemon {
namespace {

// A plan in hand is worth more than an error, so the planning ends just before the pool's limit would end it.
FleetOptions within_limits(FleetOptions options, const WorkPool& pool) {
  const double most = 0.95 * std::chrono::duration<double>(pool.search_time()).count();
  options.seconds = std::min(options.time_limit(), most);
  return options;
}

// The first item plans and replies. Each of the others is a thread that helps to improve the plan.
class FleetTask final : public Task {
 public:
  FleetTask(Call& call, const v1::PlanFleetRequest& request, Writer<v1::PlanFleetResponse>& out)
      : call_(call),
        request_(request),
        out_(out),
        revision_(resolve(request.map(), call)),
        nodes_(revision_->map(), request.options().world(), request.encoding()),
        options_(within_limits(wire::options_of(request), call.resources().pool)),
        fleet_(call.resources().solver, revision_, wire::from_wire(request.agents()), options_) {}

  std::size_t size() const override {
    return call_.resources().pool.threads_for(options_.threads_for(request_.threads()));
  }

  PendingReply work(std::size_t begin, std::size_t /*end*/, Job& job, const Emit& /*emit*/) override try {
    if (begin == 0) {
      lead(job);
    } else {
      Fleet::Helper helper(fleet_, static_cast<unsigned>(begin));
      job.run(helper);
    }
    return {[] {}, 0};
  } catch (...) {
    fleet_.stop();
    throw;
  }

 private:
  void lead(Job& job) {
    const std::chrono::milliseconds interval =
        request_.has_progress_interval_ms() ? std::chrono::milliseconds(request_.progress_interval_ms())
                                            : kPlanInterval;
    const auto send = [&] {
      job.rest();
      wire::send_plan(fleet_.plan(), nodes_,
                      [this](const v1::PlanFleetResponse& part) { call_.write(out_, part); });
      fleet_.note_sent();
    };
    while (!job.step(fleet_)) {
      if (!request_.final_only() && fleet_.has_better_plan(interval)) send();
    }
    send();
  }

  Call& call_;
  const v1::PlanFleetRequest& request_;
  Writer<v1::PlanFleetResponse>& out_;
  Snapshot revision_;
  wire::ResultWriter nodes_;
  FleetOptions options_;
  Fleet fleet_;
};

}  // namespace

void plan_fleet(Call& call, const v1::PlanFleetRequest& request, Writer<v1::PlanFleetResponse>& out) {
  run_in_parallel(call.resources().pool, std::make_shared<FleetTask>(call, request, out),
                  {.threads = request.threads(), .cancelled = call.cancel_check()});
}

void check_fleet(Call& call, const v1::CheckFleetRequest& request, v1::CheckFleetResponse& response) {
  FleetCheck check(resolve(request.map(), call), wire::from_wire(request.agents()),
                   wire::travel_from_wire(request.options()));
  Job(call.resources().pool, call.cancel_check()).run(check);
  response = wire::to_wire(check.flaw());
}

}  // namespace astar::daemon
