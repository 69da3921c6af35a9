// One query: answered at once, or watched.

#include <fmt/core.h>

#include <algorithm>

#include "daemon/pool/job.h"
#include "daemon/service/handlers.h"
#include "daemon/service/relay.h"
#include "solver/query/search.h"
#include "wire/map_chunks.h"
#include "wire/query.h"
#include "wire/result_writer.h"
#include "wire/sizes.h"

namespace astar::daemon {
namespace {

template <class Request>
Search start_search(Call& call, const Request& request, Tracing tracing) {
  Resources& resources = call.resources();
  Search search(resources.solver, resolve(request.map(), call),
                call.cancellable(wire::from_wire(request.options())), tracing);
  const Place from = wire::from_wire(request.from(), "from");
  search.start(from, wire::from_wire(request.to(), "to"));
  return search;
}

class WatchedSearch {
 public:
  WatchedSearch(Call& call, const v1::StreamSearchRequest& request, Writer<v1::StreamSearchResponse>& out)
      : call_(call),
        out_(out),
        search_(start_search(call, request, request.trace() ? Tracing::on : Tracing::off)),
        writer_(search_.revision().map(), request.options().world(), request.encoding()),
        job_(call.resources().pool, call.cancel_check()),
        interval_(request.has_progress_interval_ms() ? request.progress_interval_ms() : kDefaultIntervalMs),
        wants_paths_(request.encoding() != v1::ENCODING_OMITTED &&
                     request.options().path_form() != v1::PATH_FORM_NONE) {}

  void run() {
    send_started();
    next_summary_ = Clock::now() + interval_;
    for (bool done = false; !done;) {
      done = job_.step(search_);
      add_to_trace(search_.events());
      if (!done && job_.now() >= next_summary_) send_summary();
    }
    if (traced_events() > 0) send_progress();
    send_result();
  }

 private:
  static constexpr std::uint32_t kDefaultIntervalMs = 50;
  static constexpr std::size_t kEventBytes = 25;
  static constexpr std::size_t kEventsPerMessage = wire::kFullMessageBytes / kEventBytes;
  // However long the best path is, summaries take no more than this share of the search's time.
  static constexpr int kSearchTimePerSummaryTime = 100;

  void send(const v1::StreamSearchResponse& message) {
    job_.rest();
    call_.write(out_, message);
  }

  void send_started() {
    v1::StreamSearchResponse message;
    v1::Started& started = *message.mutable_started();
    writer_.write(search_.result().method, *started.mutable_method());
    started.set_revision(search_.revision().number());
    *started.mutable_shape() = wire::shape_of(search_.revision().map());
    writer_.write(search_.start_node(), *started.mutable_start());
    const std::vector<NodeId> goals = search_.goal_nodes();
    for (const NodeId goal : std::span(goals).first(std::min(goals.size(), wire::kMaxStartedGoals))) {
      writer_.write(goal, *started.add_goals());
    }
    send(message);
  }

  std::size_t traced_events() const { return pending_.progress().trace().nodes_size(); }

  void add_to_trace(std::span<const Event> events) {
    while (!events.empty()) {
      const std::size_t count = std::min(events.size(), kEventsPerMessage - traced_events());
      wire::append(events.first(count), *pending_.mutable_progress()->mutable_trace());
      events = events.subspan(count);
      if (traced_events() == kEventsPerMessage) send_progress();
    }
  }

  void send_summary() {
    const Clock::time_point began = Clock::now();
    if (wants_paths_) {
      const Path best = search_.best_path();
      if (writer_.bytes(best) <= wire::kMaxPathBytes) {
        writer_.write(best, *pending_.mutable_progress()->mutable_best_path());
      }
    }
    const Clock::duration took = Clock::now() - began;
    send_progress();
    next_summary_ = Clock::now() + std::max<Clock::duration>(interval_, kSearchTimePerSummaryTime * took);
  }

  void send_progress() {
    v1::Progress& progress = *pending_.mutable_progress();
    wire::write(search_.progress(), progress);
    send(pending_);
    progress.clear_best_path();
    // Emptied instead of removed, so that the columns keep their memory.
    if (progress.has_trace()) progress.mutable_trace()->Clear();
  }

  void send_result() {
    pending_.Clear();
    wire::write(search_.progress(), *pending_.mutable_progress());
    v1::StreamSearchResponse message;
    writer_.write(search_.result(), *message.mutable_result(), [this](v1::Path& part) {
      pending_.mutable_progress()->mutable_path_part()->Swap(&part);
      send(pending_);
    });
    send(message);
  }

  Call& call_;
  Writer<v1::StreamSearchResponse>& out_;
  Search search_;
  wire::ResultWriter writer_;
  Job job_;
  std::chrono::milliseconds interval_;
  bool wants_paths_;
  Clock::time_point next_summary_;
  v1::StreamSearchResponse pending_;  // the progress message that is being filled
};

}  // namespace

void search(Call& call, const v1::SearchRequest& request, v1::SearchResponse& response) {
  if (const auto worker = call.resources().plugins.worker_for(request.options().heuristic())) {
    relay(call, *worker, request, response);
    return;
  }
  Search search = start_search(call, request, Tracing::off);
  const wire::ResultWriter writer(search.revision().map(), request.options().world(), request.encoding());
  Job(call.resources().pool, call.cancel_check()).run(search);
  writer.write(search.result(), *response.mutable_result(), [&search](v1::Path&) {
    throw wire::StatusError(
        grpc::StatusCode::OUT_OF_RANGE,
        fmt::format("the path has {} nodes, too many for one message; use StreamSearch, which sends it in "
                    "parts, or ask for "
                    "waypoints or the packed encoding",
                    std::max(search.result().path.nodes.size(), search.result().path.line.size())));
  });
}

void stream_search(Call& call, const v1::StreamSearchRequest& request,
                   Writer<v1::StreamSearchResponse>& out) {
  if (const auto worker = call.resources().plugins.worker_for(request.options().heuristic())) {
    relay(call, *worker, request, out);
  } else {
    WatchedSearch(call, request, out).run();
  }
}

}  // namespace astar::daemon
