// Distance fields and cost matrices.

#include <algorithm>
#include <utility>

#include "daemon/pool/object_pool.h"
#include "daemon/pool/parallel.h"
#include "daemon/service/handlers.h"
#include "solver/query/flood.h"
#include "solver/search/workspace.h"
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

std::vector<Place> ends_of_field(const v1::ReachRequest& request) {
  if (!request.to().empty()) {
    if (request.has_from() || !request.more_starts().empty())
      reject("a field is from starts or to goals; give 'from' or 'to', not both");
    return wire::from_wire(request.to(), "to");
  }
  std::vector<Place> starts = wire::from_wire(request.more_starts(), "more_starts");
  starts.insert(starts.begin(), wire::from_wire(request.from(), "from"));
  return starts;
}

class FieldCall {
 public:
  FieldCall(Call& call, const v1::ReachRequest& request, Writer<v1::ReachResponse>& out)
      : call_(call),
        out_(out),
        solver_(call.resources().solver),
        revision_(resolve(request.map(), call)),
        writer_(revision_->map(), request.options().world(), request.encoding()),
        travel_(wire::travel_from_wire(request.options())),
        ends_(ends_of_field(request)),
        query_{ends_, request.to().empty() ? Direction::from : Direction::to, request.steps()},
        job_(call.resources().pool, call.cancel_check()) {}

  void send_list() {
    Reach field(solver_, revision_, travel_, query_);
    std::size_t bytes = 0;
    const auto send_if_full = [&] {
      if (bytes < wire::kFullMessageBytes) return;
      send(field.steps_join_up());
      bytes = 0;
    };
    for (bool done = false; !done;) {
      done = job_.step(field);
      for (std::size_t at = 0; const Reached& reached : field.reached()) {
        send_if_full();
        writer_.append({&reached.node, 1}, message_);
        message_.add_costs(reached.cost);
        bytes += writer_.bytes(reached.node) + bytes_per_node();
        if (!query_.steps) continue;
        message_.add_sources(field.sources()[at]);
        message_.add_steps(field.steps()[at++]);
      }
    }
    for (const Stretch& stretch : field.stretches()) {
      send_if_full();
      v1::Stretch& added = *message_.add_stretches();
      wire::write(stretch, added);
      bytes += added.ByteSizeLong();
    }
    send(field.steps_join_up());
  }

  void send_arrays() {
    const std::size_t count = revision_->map().node_count();
    const WorkspacePool::Lease memory = solver_.workspaces().lease_bytes(count * bytes_per_node());
    const auto arrays = FieldArrays::in(memory->labels.as<void>(), count, query_.steps);
    // The search's own memory goes back before the client is waited for.
    const bool steps_join_up = [&] {
      DenseField field(solver_, revision_, travel_, query_, arrays);
      job_.run(field);
      return field.steps_join_up();
    }();

    for (const std::size_t side : revision_->map().array_shape()) message_.add_shape(side);
    const std::size_t per_message = wire::kFullAnswersBytes / bytes_per_node();
    for (std::size_t first = 0; first < count; first += per_message) {
      const auto add = [&](auto& list, auto items) {
        if (!items.empty())
          list.Add(items.data() + first, items.data() + std::min(first + per_message, count));
      };
      add(*message_.mutable_costs(), arrays.costs);
      add(*message_.mutable_sources(), arrays.sources);
      add(*message_.mutable_steps(), arrays.steps);
      send(steps_join_up);
    }
  }

 private:
  std::size_t bytes_per_node() const { return FieldArrays::bytes_per_node(query_.steps); }

  void send(bool steps_join_up) {
    job_.rest();
    message_.set_revision(revision_->number());
    message_.set_steps_join_up(query_.steps && steps_join_up);
    call_.write(out_, message_);
    message_.Clear();
  }

  Call& call_;
  Writer<v1::ReachResponse>& out_;
  const Solver& solver_;
  Snapshot revision_;
  wire::ResultWriter writer_;
  Travel travel_;
  std::vector<Place> ends_;
  FieldQuery query_;
  Job job_;
  v1::ReachResponse message_;
};

}  // namespace

void reach(Call& call, const v1::ReachRequest& request, Writer<v1::ReachResponse>& out) {
  FieldCall field(call, request, out);
  if (request.dense()) {
    field.send_arrays();
  } else {
    field.send_list();
  }
}

void cost_matrix(Call& call, const v1::CostMatrixRequest& request, Writer<v1::CostMatrixResponse>& out) {
  run_in_parallel(call.resources().pool, std::make_shared<MatrixTask>(call, request, out),
                  {.threads = request.threads(), .cancelled = call.cancel_check()});
}

}  // namespace astar::daemon
