// Paths, batches, distance fields, cost matrices and fleets.

#include <fmt/ranges.h>

#include <cmath>
#include <limits>

#include "daemon/api/route.h"
#include "json/answers.h"
#include "json/fleet.h"
#include "json/geojson.h"
#include "wire/fleet.h"
#include "wire/query.h"
#include "wire/result.h"

namespace astar::daemon::api {
namespace {

// Holds the revision that a request is answered on, since replies name its nodes.
class SearchedMap final : public NodeWriter {
 public:
  static SearchedMap of(const Request& request, v1::MapSource& source, const v1::Options& options) {
    source.set_name(request.name);
    Snapshot revision = resolve(source, request.call);
    if (request.response.output() == Output::geojson) check_geojson_fits(revision->map());
    request.call.pin(revision);
    return {std::move(revision), options.world(), !MapStore::is_unnamed(request.name)};
  }

  std::string_view credit() const override { return revision_->map().credit(); }
  const Map& content() const override { return revision_->map(); }
  Point position_of(NodeId node) const override {
    return revision_->map().world_position(checked(node)).value_or(Point{});
  }

 private:
  SearchedMap(Snapshot revision, bool world, bool is_kept)
      : NodeWriter(revision->map().node_names() != nullptr, world, is_kept), revision_(std::move(revision)) {}

  void append_name(std::string& out, NodeId node) const override {
    if (revision_->map().has_depth()) return append_point(out, revision_->map().centre(node));
    if (!has_names()) return append_point(out, revision_->map().position(node));
    out += revision_->map().describe(checked(node));
  }

  // A worker process searches its own copy, which may be of a later revision.
  NodeId checked(NodeId node) const {
    if (!revision_->map().has_node(node))
      fail(Fault::conflict, "the map changed during the search; try again");
    return node;
  }

  Snapshot revision_;
};

// The command's words for the values of `path_form`.
void apply_path_flags(const Arguments& arguments, v1::Options& options) {
  for (const auto& [flag, form] :
       {std::pair("waypoints", v1::PATH_FORM_WAYPOINTS), std::pair("cost_only", v1::PATH_FORM_NONE)}) {
    if (!arguments.is_on(flag)) continue;
    if (options.path_form() != v1::PATH_FORM_UNSPECIFIED)
      reject("give only one of 'path_form', 'waypoints' and 'cost_only'");
    options.set_path_form(form);
  }
}

void add_answer(Response& response, const NodeWriter& nodes, const FileQuery& query, const Result& result,
                bool with_path) {
  response.add_result([&](std::string& text) {
    if (response.output() == Output::geojson) return append_feature(text, nodes, query, result);
    append_answer(text, nodes, query, result, with_path);
  });
}

// Of several goals, an answer names the one that was reached, or else the first.
FileQuery ends_of(const auto& query, const Result& result) {
  return {wire::from_wire(query.from(), "from"), wire::from_wire(query.to(result.goal.value_or(0)), "to")};
}

// Of several starts, it names the one that the path sets out from.
FileQuery with_start(FileQuery query, const v1::Options& options, const Result& result) {
  if (result.start > 0U)
    query.from = wire::from_wire(options.more_starts(static_cast<int>(*result.start) - 1), "from");
  return query;
}

std::string json_of(const v1::Started& started, const NodeWriter& nodes) {
  std::string json = "{";
  append_method(json, wire::from_wire(started.method()));
  nodes.append_json(json += fmt::format(R"(, "revision": {}, "start": )", started.revision()),
                    started.start().id());
  std::vector<NodeId> goals;
  for (const v1::Place& goal : started.goals()) goals.push_back(goal.id());
  nodes.append_json(json += R"(, "goals": )", goals);
  return json + '}';
}

std::string json_of(const v1::Progress& progress, const NodeWriter& nodes) {
  std::string json =
      fmt::format(R"({{"expanded": {}, "opened": {}, "open": {}, "bound": {})", progress.expanded(),
                  progress.opened(), progress.open(), json_number(progress.bound()));
  const auto add_nodes = [&](std::string_view name, const auto& list) {
    nodes.append_json(json += fmt::format(R"(, "{}": )", name), std::span(list.data(), list.size()));
  };
  const auto add_numbers = [&](std::string_view name, const auto& list) {
    json += fmt::format(R"(, "{}": [)", name);
    for (int i = 0; i < list.size(); ++i) append_json_number(json += i == 0 ? "" : ",", list[i]);
    json += ']';
  };
  if (progress.has_best_path())
    nodes.append_json(json += R"(, "best_path": )", wire::from_wire(progress.best_path()));
  if (const v1::Trace& trace = progress.trace(); !trace.nodes().empty()) {
    json += fmt::format(R"(, "trace": {{"expanded": [{}])", fmt::join(trace.expanded(), ","));
    add_nodes("nodes", trace.nodes());
    add_nodes("parents", trace.parents());
    add_numbers("g", trace.g());
    add_numbers("f", trace.f());
    json += '}';
  }
  return json + '}';
}

// Even an unwatched search is streamed, since only a stream carries a path of any length.
void find_path(Request& request) {
  auto& query = request.as<v1::StreamSearchRequest>();
  Response& response = request.response;
  const bool is_watched = response.output() == Output::events;
  if (query.trace() && !is_watched) reject("a trace comes as events; add output=events");
  if (!is_watched) query.set_progress_interval_ms(std::numeric_limits<std::uint32_t>::max());
  query.set_encoding(v1::ENCODING_PACKED);
  apply_path_flags(request.arguments, *query.mutable_options());
  const auto map = SearchedMap::of(request, *query.mutable_map(), query.options());
  if (response.output() == Output::geojson) response.begin_list(features_begin(map.content()));

  wire::ResultReader reader;
  stream_search(request.call, query, [&](const v1::StreamSearchResponse& message) {
    if (message.has_result()) {
      const Result& result = reader.read(message.result());
      add_answer(response, map, with_start(ends_of(query, result), query.options(), result), result, true);
    } else if (message.progress().has_path_part()) {
      reader.add_part(message.progress().path_part());
    } else if (is_watched && message.has_started()) {
      response.send_event("started", json_of(message.started(), map));
    } else if (is_watched) {
      response.send_event("progress", json_of(message.progress(), map));
    }
    return true;
  });
}

void make_room(Quota::Share& share, std::size_t bytes, const Request& request) {
  if (share.resize(bytes)) return;
  const std::size_t limit = request.commons.gathered_bytes.limit();
  fail(Fault::over_limit, "fields, matrices and files of queries over HTTP may take {} MiB at once; {}",
       limit >> 20U, bytes > limit ? "ask for less, or use gRPC" : "try again");
}

// Adds the queries of the request's file, if it has one, and returns them. A small gzipped file can hold
// millions.
std::vector<FileQuery> add_file_of_queries(const Request& request, v1::Batch& batch, Quota::Share& memory) {
  // Each is held as read and as a message, and so is the text of its places.
  constexpr std::size_t kQueryBytes = 400;
  constexpr int kQueriesPerCheckpoint = 4096;
  if (request.files.size() + (request.arguments.has("queries") ? 1 : 0) != 1)
    reject("a batch needs either 'queries' or one file of them");
  if (request.files.empty()) return {};
  const auto add = [&](const Place& from, const Place& to) {
    if (batch.queries_size() % kQueriesPerCheckpoint == 0) request.call.checkpoint()();
    v1::Query& added = *batch.add_queries();
    *added.mutable_from() = wire::to_wire(from);
    *added.add_to() = wire::to_wire(to);
    make_room(memory, memory.size() + kQueryBytes + (2 * added.ByteSizeLong()), request);
  };
  return parse_queries(request.files[0], add).queries;
}

void answer_batch(Request& request) {
  auto& message = request.as<v1::BatchSearchRequest>();
  v1::Batch& batch = *message.mutable_batch();
  Response& response = request.response;
  Quota::Share memory(request.commons.gathered_bytes);
  const std::vector<FileQuery> from_file = add_file_of_queries(request, batch, memory);
  const bool paths = request.arguments.is_on("paths") || response.output() == Output::geojson;
  batch.set_encoding(paths ? v1::ENCODING_PACKED : v1::ENCODING_OMITTED);
  batch.set_columns(true);
  apply_path_flags(request.arguments, *batch.mutable_options());
  const auto map = SearchedMap::of(request, *batch.mutable_map(), batch.options());
  response.begin_list(response.output() == Output::geojson ? features_begin(map.content()) : "[");

  wire::ResultReader reader;
  const wire::ResultReader::Visit add = [&](std::uint64_t number, const Result& result) {
    const FileQuery ends = from_file.empty() ? ends_of(batch.queries(number), result) : from_file[number];
    add_answer(response, map, with_start(ends, batch.options(), result), result, paths);
  };
  batch_search(request.call, message, [&](const v1::BatchSearchResponse& next) {
    reader.read(next.answers(), add);
    response.send_results();
    return true;
  });
}

void find_field(Request& request) {
  auto& query = request.as<v1::ReachRequest>();
  Response& response = request.response;
  query.set_encoding(v1::ENCODING_PACKED);
  const auto map = SearchedMap::of(request, *query.mutable_map(), query.options());

  query.set_steps(!query.more_starts().empty() || !query.to().empty());
  DistanceField field = {query.to().empty() ? Direction::from : Direction::to};
  Quota::Share memory(request.commons.gathered_bytes);
  reach(request.call, query, [&](const v1::ReachResponse& part) {
    field.append(part);
    make_room(memory, field.bytes(), request);
    response.send_event("progress", fmt::format(R"({{"count": {}}})", field.nodes.size()));
    return true;
  });
  if (response.output() == Output::geojson) return write_geojson(response.body(), map, field);
  response.add_result([&](std::string& /*text*/) { write_json(response.body(), map, field); });
}

void find_matrix(Request& request) {
  auto& query = request.as<v1::CostMatrixRequest>();
  Response& response = request.response;
  if (!request.arguments.has("to")) *query.mutable_to() = query.from();
  const auto map = SearchedMap::of(request, *query.mutable_map(), query.options());
  const std::vector<Place> starts = wire::from_wire(query.from(), "from");
  const std::vector<Place> goals = wire::from_wire(query.to(), "to");

  Matrix matrix = {starts, goals};
  const std::size_t size = starts.size() * goals.size();
  Quota::Share memory(request.commons.gathered_bytes);
  make_room(memory, size * sizeof(double), request);
  matrix.costs.reserve(size);
  cost_matrix(request.call, query, [&](const v1::CostMatrixResponse& part) {
    for (const auto& row : part.rows())
      matrix.costs.insert(matrix.costs.end(), row.costs().begin(), row.costs().end());
    matrix.revision = part.revision();
    if (size > 0)
      response.send_progress(static_cast<double>(matrix.costs.size()) / static_cast<double>(size));
    return true;
  });
  response.add_result([&](std::string& /*text*/) { write_json(response.body(), map, matrix); });
}

void add_file_of_agents(const Request& request, wire::Agents& agents) {
  if (request.files.size() + (request.arguments.has("agents") ? 1 : 0) != 1)
    reject("a fleet needs either 'agents' or one file of them");
  if (request.files.empty()) return;
  std::size_t count = 0;
  const auto count_one = [&](const Place& /*from*/, const Place& /*to*/) { check_agent_count(++count); };
  for (const FileQuery& row : parse_queries(request.files[0], count_one, GoalColumn::optional).queries)
    *agents.Add() = wire::to_wire(Agent{row.from, row.goal()});
}

// With events, each better plan is a result.
void find_fleet_plan(Request& request) {
  auto& query = request.as<v1::PlanFleetRequest>();
  Response& response = request.response;
  add_file_of_agents(request, *query.mutable_agents());
  query.set_encoding(v1::ENCODING_PACKED);
  if (response.output() == Output::json) query.set_final_only(true);
  const bool has_paths = !request.arguments.has("paths") || request.arguments.is_on("paths");
  const auto map = SearchedMap::of(request, *query.mutable_map(), query.options());

  wire::FleetReader reader;
  Quota::Share memory(request.commons.gathered_bytes);
  plan_fleet(request.call, query, [&](const v1::PlanFleetResponse& part) {
    // It is held as read, and again as a plan.
    make_room(memory, memory.size() + (2 * part.ByteSizeLong()), request);
    std::optional<FleetPlan> plan = reader.read(part);
    if (!plan) return true;
    if (!has_paths) plan->paths.clear();
    response.add_result(
        [&](std::string& /*text*/) { write_json(response.body(), map, *plan, query.order()); });
    response.send_results();
    memory.record(0);
    return true;
  });
}

void check_fleet_plan(Request& request) {
  auto& query = request.as<v1::CheckFleetRequest>();
  query.mutable_map()->set_name(request.name);
  v1::CheckFleetResponse reply;
  check_fleet(request.call, query, reply);
  request.response.add_line(json_of(wire::from_wire(reply)));
}

}  // namespace

std::vector<Route> query_routes() {
  constexpr std::string_view kSearchesOnly =
      "algorithm heuristic weight within partial smooth max_expansions path_form via Options.more_starts";
  const Parameter waypoints = {
      .name = "waypoints", .help = "Short for path_form=waypoints.", .is_flag = true};
  const Parameter cost_only = {.name = "cost_only", .help = "Short for path_form=none.", .is_flag = true};
  const Parameter paths = {.name = "paths", .help = "Give each answer its path.", .is_flag = true};
  using enum Output;
  return {
      {.methods = "GET POST",
       .path = "/v1/maps/{name}/path",
       .id = "findPath",
       .summary = "Find the cheapest path",
       .counterpart = kSearch,
       .request = v1::StreamSearchRequest::default_instance(),
       .parameters = parameters_of(*v1::StreamSearchRequest::descriptor(), {waypoints, cost_only}),
       .required = {"from", "to"},
       .reply = "Answer",
       .outputs = {json, geojson, events},
       .handle = find_path},
      {.methods = "POST",
       .path = "/v1/maps/{name}/batch",
       .id = "answerBatch",
       .summary = "Answer many queries on one revision, in their order",
       .counterpart = kBatchSearch,
       .request = v1::BatchSearchRequest::default_instance(),
       .parameters = parameters_of(*v1::BatchSearchRequest::descriptor(), {waypoints, cost_only, paths}),
       .files = Files::table,
       .reply = "Answers",
       .outputs = {json, geojson, ndjson, events},
       .handle = answer_batch},
      {.methods = "GET POST",
       .path = "/v1/maps/{name}/reach",
       .id = "findField",
       .summary = "Find every node that the starts can reach, or that can reach a goal, cheapest first",
       .counterpart = kReach,
       .request = v1::ReachRequest::default_instance(),
       .parameters = parameters_of(*v1::ReachRequest::descriptor(), {}, kSearchesOnly),
       .reply = "Field",
       .outputs = {json, geojson, events},
       .handle = find_field},
      {.methods = "GET POST",
       .path = "/v1/maps/{name}/matrix",
       .id = "findMatrix",
       .summary = "Find the cost from each start to each goal, or without goals, to each start",
       .counterpart = kCostMatrix,
       .request = v1::CostMatrixRequest::default_instance(),
       .parameters = parameters_of(*v1::CostMatrixRequest::descriptor(), {}, kSearchesOnly),
       .required = {"from"},
       .reply = "Matrix",
       .outputs = {json, events},
       .handle = find_matrix},
      {.methods = "POST",
       .path = "/v1/maps/{name}/fleet",
       .id = "planFleet",
       .summary = "Plan for many agents, so that none collide. As a stream, each better plan is a result.",
       .counterpart = kPlanFleet,
       .request = v1::PlanFleetRequest::default_instance(),
       .parameters = parameters_of(
           *v1::PlanFleetRequest::descriptor(),
           {{.name = "paths", .help = "Give the paths. True by default.", .is_flag = true}}, kSearchesOnly),
       .files = Files::table,
       .reply = "FleetPlan",
       .outputs = {json, ndjson, events},
       .handle = find_fleet_plan},
      {.methods = "POST",
       .path = "/v1/maps/{name}/check-fleet",
       .id = "checkFleet",
       .summary = "Check any plan for collisions, and for steps that the map does not have",
       .counterpart = kCheckFleet,
       .request = v1::CheckFleetRequest::default_instance(),
       .parameters = parameters_of(*v1::CheckFleetRequest::descriptor(), {}, kSearchesOnly),
       .required = {"agents"},
       .reply = "FleetCheck",
       .handle = check_fleet_plan},
  };
}

}  // namespace astar::daemon::api
