// Distance fields and cost matrices.

#include <algorithm>
#include <utility>

#include "daemon/pool/object_pool.h"
#include "daemon/pool/parallel.h"
#include "daemon/service/handlers.h"
#include "solver/query/flood.h"
#include "wire/query.h"
#include "wire/result_writer.h"
#include "wire/sizes.h"

namespace astar::daemon {
namespace {

class MatrixTask final : public Task {
 public:
  MatrixTask(Call& call, const v1::CostMatrixRequest& request, Writer<v1::CostMatrixResponse>& out)
      : call_(call),
        out_(out),
        revision_(resolve(request.map(), call)),
        travel_(wire::travel_from_wire(request.options())),
        starts_(wire::from_wire(request.from(), "from")),
        goals_(wire::from_wire(request.to(), "to")),
        rows_([this] {
          return MatrixRows(call_.resources().solver, revision_, travel_, goals_, starts_.size());
        }) {
    if (starts_.empty()) reject("'from' is empty: a cost matrix needs at least one start");
  }

  std::size_t size() const override { return starts_.size(); }

  PendingReply work(std::size_t begin, std::size_t end, Job& job, const Emit& emit) override {
    constexpr std::size_t kRowOverheadBytes = 24;
    MatrixRows rows = rows_.take();
    v1::CostMatrixResponse message;
    std::size_t bytes = 0;
    for (std::size_t start = begin; start < end; ++start) {
      rows.start(starts_[start]);
      job.run(rows);
      for (std::size_t goal = 0; goal < goals_.size(); goal += wire::kMaxCostsPerRow) {
        if (bytes >= wire::kFullMessageBytes)
          emit(reply(std::exchange(message, {}), std::exchange(bytes, 0)));
        const auto costs = rows.costs().subspan(goal, std::min(wire::kMaxCostsPerRow, goals_.size() - goal));
        v1::CostMatrixResponse::Row& row = *message.add_rows();
        row.set_start(start);
        row.set_first_goal(goal);
        row.mutable_costs()->Add(costs.begin(), costs.end());
        bytes += kRowOverheadBytes + costs.size_bytes();
      }
    }
    rows_.give_back(std::move(rows));
    return reply(std::move(message), bytes);
  }

 private:
  PendingReply reply(v1::CostMatrixResponse message, std::size_t bytes) const {
    message.set_revision(revision_->number());
    return {[&call = call_, &out = out_, message = std::move(message)] { call.write(out, message); }, bytes};
  }

  Call& call_;
  Writer<v1::CostMatrixResponse>& out_;
  Snapshot revision_;
  Travel travel_;
  std::vector<Place> starts_;
  std::vector<Place> goals_;
  ObjectPool<MatrixRows> rows_;
};

}  // namespace

void reach(Call& call, const v1::ReachRequest& request, Writer<v1::ReachResponse>& out) {
  Resources& resources = call.resources();
  const Snapshot revision = resolve(request.map(), call);
  const wire::ResultWriter writer(revision->map(), request.options().world(), request.encoding());
  Reach field(resources.solver, revision, wire::travel_from_wire(request.options()),
              wire::from_wire(request.from(), "from"));
  Job job(resources.pool, call.cancel_check());

  v1::ReachResponse message;
  std::size_t bytes = 0;
  const auto send = [&] {
    job.rest();
    message.set_revision(revision->number());
    call.write(out, message);
    message.Clear();
    bytes = 0;
  };
  for (bool done = false; !done;) {
    done = job.step(field);
    for (const Reached& reached : field.reached()) {
      if (bytes >= wire::kFullMessageBytes) send();
      writer.append({&reached.node, 1}, message);
      message.add_costs(reached.cost);
      bytes += writer.bytes(reached.node) + sizeof reached.cost;
    }
  }
  send();
}

void cost_matrix(Call& call, const v1::CostMatrixRequest& request, Writer<v1::CostMatrixResponse>& out) {
  run_in_parallel(call.resources().pool, std::make_shared<MatrixTask>(call, request, out),
                  {.threads = request.threads(), .cancelled = call.cancel_check()});
}

}  // namespace astar::daemon
