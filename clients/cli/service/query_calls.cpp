#include <algorithm>
#include <utility>

#include "clients/cli/service/connection.h"
#include "clients/cli/service/stream_position.h"
#include "solver/fail.h"
#include "wire/fleet.h"
#include "wire/query.h"
#include "wire/result.h"
#include "wire/status.h"

namespace astar::cli {
namespace {

// Few enough for one message, and enough to keep every thread busy between two messages.
constexpr std::size_t kQueriesPerMessage = 16'384;
// The command reads traces and results, and has no use for summaries.
constexpr std::uint32_t kSummaryIntervalMs = 3'600'000;

template <class Request>
Request query_on(Connection& connection, const std::string& map, const Options& options) {
  Request request;
  request.mutable_map()->set_name(map);
  request.mutable_map()->set_min_revision(connection.revisions[map]);
  *request.mutable_options() = wire::to_wire(options);
  return request;
}

void add_places(std::span<const Place> places, wire::Places& list) {
  for (const Place& place : places) *list.Add() = wire::to_wire(place);
}

// Rewrites named places as the packed nodes that the reader takes.
void number_places(v1::Path& path, const SearchCall& call) {
  for (const v1::Place& place : path.places()) path.add_nodes(call.node_called(place.name()));
  path.clear_places();
}

void number_places(v1::Result& result, const SearchCall& call) {
  const auto number = [&](v1::Place& place) { place.set_id(call.node_called(place.name())); };
  number_places(*result.mutable_path(), call);
  if (result.has_snapped_start()) number(*result.mutable_snapped_start());
  if (result.has_snapped_goal()) number(*result.mutable_snapped_goal());
}

// A batch numbers its packed queries after the others, so a message is packed wholly or not at all.
void add_queries(std::span<const FileQuery> queries, const BatchCall& call, v1::Batch& batch) {
  const bool packed = std::ranges::all_of(queries, [&](const FileQuery& query) {
    const auto start = call.node_at(query.from);
    const auto goal = call.node_at(query.to);
    batch.add_starts(start.value_or(0));
    batch.add_goals(goal.value_or(0));
    return start && goal;
  });
  if (packed) return;
  batch.clear_starts();
  batch.clear_goals();
  for (const FileQuery& query : queries) {
    v1::Query& sent = *batch.add_queries();
    *sent.mutable_from() = wire::to_wire(query.from);
    *sent.add_to() = wire::to_wire(query.to);
  }
}

// Sends the queries from number `answered` on, and counts their answers there.
grpc::Status answer_the_rest(
    Connection& connection,
    grpc::ClientReaderWriter<v1::StreamQueriesRequest, v1::StreamQueriesResponse>& stream,
    const v1::Batch& settings, const BatchCall& call, std::size_t& answered) {
  v1::StreamQueriesRequest request;
  v1::Batch& batch = *request.mutable_batch();
  batch = settings;
  std::size_t sent = answered;
  const wire::ResultReader::Visit visit = [&](std::uint64_t, const Result& result) {
    call.on_result(answered++, result);
  };
  wire::ResultReader reader;
  v1::StreamQueriesResponse response;
  while (answered < call.queries.size()) {
    // The daemon stops reading while answers wait, so writing any earlier could block both sides.
    if (answered == sent) {
      const std::size_t count = std::min(kQueriesPerMessage, call.queries.size() - sent);
      add_queries(call.queries.subspan(sent, count), call, batch);
      sent += count;
      connection.check_understood(request);
      stream.Write(request);
      batch.Clear();
    }
    if (!stream.Read(&response)) break;
    if (response.answers().has_failure()) {
      const v1::Failure& failure = response.answers().failure();
      throw QueryError(
          answered, Error(wire::fault_of(static_cast<grpc::StatusCode>(failure.code())), failure.message()));
    }
    reader.read(response.answers(), visit);
  }
  stream.WritesDone();
  return stream.Finish();
}

}  // namespace

Result Service::search(const std::string& map, const SearchCall& call) const {
  auto request = query_on<v1::StreamSearchRequest>(*connection_, map, call.options);
  *request.mutable_from() = wire::to_wire(call.from);
  add_places(call.goals, *request.mutable_to());
  request.set_encoding(call.node_called ? v1::ENCODING_UNSPECIFIED : v1::ENCODING_PACKED);
  request.set_trace(call.on_events != nullptr);
  request.set_progress_interval_ms(kSummaryIntervalMs);

  wire::ResultReader reader;
  Result result;
  StreamPosition position;
  const auto restart = [&] {
    reader = {};
    position.restart();
  };
  connection_->listen(
      *connection_->search, &SearchStub::StreamSearch, request, restart,
      [&](v1::StreamSearchResponse& response) {
        if (response.has_started()) position.note_revision(response.started().revision());
        // A trace begins once, and its beginning counts as one of its items.
        if (response.has_started() && call.on_start && (!call.on_events || position.repeats_among(1) == 0)) {
          std::vector<NodeId> goals;
          for (const v1::Place& goal : response.started().goals()) goals.push_back(goal.id());
          call.on_start(*Shape::of(response.started().shape()), response.started().start().id(), goals);
        }
        if (response.progress().has_trace()) {
          const std::vector<Event> events = wire::from_wire(response.progress().trace());
          call.on_events(std::span(events).subspan(position.repeats_among(events.size())));
        }
        if (response.progress().has_path_part()) {
          v1::Path& part = *response.mutable_progress()->mutable_path_part();
          if (call.node_called) number_places(part, call);
          reader.add_part(part);
        }
        if (response.has_result()) {
          if (call.node_called) number_places(*response.mutable_result(), call);
          result = std::move(reader.read(response.result()));
        }
      });
  return result;
}

void Service::batch(const std::string& map, const BatchCall& call) const {
  auto settings = query_on<v1::Batch>(*connection_, map, call.options);
  settings.set_encoding(call.paths ? v1::ENCODING_PACKED : v1::ENCODING_OMITTED);
  settings.set_columns(true);
  settings.set_threads(call.threads);
  std::size_t answered = 0;
  connection_->check(connection_->with_retries(map, [&](grpc::ClientContext& context) {
    return answer_the_rest(*connection_, *connection_->search->StreamQueries(&context), settings, call,
                           answered);
  }));
  if (answered < call.queries.size()) fail(Fault::cancelled, "the daemon stopped after {} answers", answered);
}

DistanceField Service::reach(const std::string& map, const FieldCall& call) const {
  auto request = query_on<v1::ReachRequest>(*connection_, map, call.options);
  if (call.direction == Direction::to) {
    add_places(call.ends, *request.mutable_to());
  } else {
    *request.mutable_from() = wire::to_wire(call.ends.front());
    add_places(call.ends.subspan(1), *request.mutable_more_starts());
  }
  request.set_encoding(v1::ENCODING_PACKED);
  request.set_steps(call.steps);
  request.set_dense(call.dense);
  DistanceField field = {call.direction};
  connection_->listen(
      *connection_->search, &SearchStub::Reach, request, [&] { field = {call.direction}; },
      [&](const v1::ReachResponse& response) { field.append(response); });
  return field;
}

std::uint64_t Service::matrix(const std::string& map, std::span<const Place> starts,
                              std::span<const Place> goals, const Options& options, unsigned threads,
                              const std::function<void(std::span<const double>)>& on_row) const {
  auto request = query_on<v1::CostMatrixRequest>(*connection_, map, options);
  add_places(starts, *request.mutable_from());
  add_places(goals, *request.mutable_to());
  request.set_threads(threads);
  StreamPosition position;
  std::vector<double> row;
  const auto restart = [&] {
    row.clear();
    position.restart();
  };
  connection_->listen(*connection_->search, &SearchStub::CostMatrix, request, restart,
                      [&](const v1::CostMatrixResponse& response) {
                        position.note_revision(response.revision());
                        for (const auto& piece : response.rows()) {
                          row.insert(row.end(), piece.costs().begin(), piece.costs().end());
                          if (row.size() < goals.size()) continue;
                          if (position.repeats_among(1) == 0) on_row(row);
                          row.clear();
                        }
                      });
  return position.revision();
}

FleetPlan Service::plan_fleet(const std::string& map, const FleetCall& call) const {
  auto request = query_on<v1::PlanFleetRequest>(*connection_, map, call.options);
  for (const Agent& agent : call.agents) *request.add_agents() = wire::to_wire(agent);
  wire::write(call.fleet, request);
  request.set_encoding(call.paths ? v1::ENCODING_PACKED : v1::ENCODING_OMITTED);
  request.set_threads(call.threads);
  request.set_final_only(true);
  wire::FleetReader reader;
  std::optional<FleetPlan> plan;
  connection_->listen(
      *connection_->search, &SearchStub::PlanFleet, request, [&] { reader = {}; },
      [&](const v1::PlanFleetResponse& response) { plan = reader.read(response); });
  if (!plan) fail(Fault::cancelled, "the daemon stopped before the end of the plan");
  return *std::move(plan);
}

std::optional<Flaw> Service::check_fleet(const std::string& map, const FleetCall& call) const {
  auto request = query_on<v1::CheckFleetRequest>(*connection_, map, call.options);
  for (const Agent& agent : call.agents) *request.add_agents() = wire::to_wire(agent);
  return wire::from_wire(connection_->ask(*connection_->search, &SearchStub::CheckFleet, request));
}

}  // namespace astar::cli
