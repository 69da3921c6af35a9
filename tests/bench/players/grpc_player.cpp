// Plays jobs through a stock gRPC client, and times the bare echo and the printing that they are held to.

#include <fmt/compile.h>
#include <google/protobuf/text_format.h>

#include <numeric>
#include <optional>

#include "tests/bench/players/job.h"
#include "tests/bench/wire_client.h"
#include "wire/query.h"

namespace bench {
namespace {

v1::Options options_of(const Job& job) {
  std::string text;
  for (auto [name, value] : job.options) {
    if (name == "moves") value = v1::Moves_Name(wire::to_wire(parse_moves(value)));
    if (name == "algorithm") value = v1::Algorithm_Name(wire::to_wire(parse_algorithm(value)));
    if (name == "path_form") value = value == "none" ? "PATH_FORM_NONE" : "PATH_FORM_WAYPOINTS";
    text += name == "heuristic" || name == "terrain" ? fmt::format("{}: '{}' ", name, value)
                                                     : fmt::format("{}: {} ", name, value);
  }
  v1::Options options;
  if (!google::protobuf::TextFormat::ParseFromString(text, &options)) reject("bad options: {}", text);
  for (const Place& place : job.last_starts("avoid")) *options.add_avoid() = wire::to_wire(place);
  for (const Place& place : job.last_starts("via")) *options.add_via() = wire::to_wire(place);
  return options;
}

void add(wire::Places& list, const std::vector<Place>& places, std::size_t first, std::size_t count) {
  for (const Place& place : std::span(places).subspan(first, count)) *list.Add() = wire::to_wire(place);
}

template <class Costs>
double sum_of(const Costs& costs) {
  return std::transform_reduce(costs.begin(), costs.end(), 0.0, std::plus(), finite);
}

double score(const v1::Result& result) {
  const int nodes = result.path().nodes_size() + result.path().places_size();
  return finite(result.cost()) + (nodes != 0 ? nodes : result.path().line_size() / 2);
}

class GrpcPlayer final : public Player {
 public:
  explicit GrpcPlayer(const Job& job) : job_(job) {}

  Round set_up() override {
    if (job_.action == "make") map_ = read_map(job_["map"], {});
    const std::map<std::string, double (GrpcPlayer::*)()> actions = {
        {"solve", &GrpcPlayer::solve},     {"batch", &GrpcPlayer::batch},
        {"reach", &GrpcPlayer::reach},     {"matrix", &GrpcPlayer::matrix},
        {"trace", &GrpcPlayer::trace},     {"edit", &GrpcPlayer::edit},
        {"make", &GrpcPlayer::put},        {"download", &GrpcPlayer::download},
        {"prepare", &GrpcPlayer::prepare}, {"echo", &GrpcPlayer::echo},
        {"print", &GrpcPlayer::print}};
    return std::bind_front(actions.at(job_.action), this);
  }

  double probe() override {
    return sum_of_matrix(job_.action == "download" ? client_.upload(*map_) : name_, 1, kProbes);
  }

 private:
  using Search = v1::SearchService::Stub;
  using Admin = v1::AdminService::Stub;

  template <class Message>
  Message& counted(Message& message, std::size_t new_calls = 0) {
    if (is_first_round()) {
      calls += new_calls;
      bytes += message.ByteSizeLong();
    }
    return message;  // NOLINT(bugprone-return-const-ref-from-parameter): never a temporary
  }

  template <class Stub, class Request, class Response>
  Response ask(Stub& stub, grpc::Status (Stub::*call)(grpc::ClientContext*, const Request&, Response*),
               const Request& request) {
    grpc::ClientContext context;
    Response response;
    check((stub.*call)(&context, counted(request, 1), &response));
    counted(response);
    return response;
  }

  // Adds up what `visit` gives for each reply.
  template <class Stub, class Call, class Request, class Visit>
  double stream(Stub& stub, Call call, const Request& request, Visit visit) {
    grpc::ClientContext context;
    double sum = 0;
    read_all((stub.*call)(&context, counted(request, 1)),
             [&](const auto& reply) { sum += visit(counted(reply)); });
    return sum;
  }

  template <class Request>
  Request query() const {
    Request request;
    request.mutable_map()->set_name(name_);
    *request.mutable_options() = options_;
    if constexpr (requires { request.encoding(); }) request.set_encoding(encoding_);
    return request;
  }

  template <class Request>
  void set_ends(Request& request, std::size_t trip) const {
    *request.mutable_from() = wire::to_wire(job_.starts[trip]);
    add(*request.mutable_to(), job_.goals, trip, each_);
  }

  double solve() {
    double sum = 0;
    for (std::size_t i = 0; i < count_; ++i) {
      auto request = query<v1::SearchRequest>();
      set_ends(request, i);
      sum += score(ask(*client_.search, &Search::Search, request).result());
    }
    return sum;
  }

  double batch() {
    v1::BatchSearchRequest request;
    v1::Batch& batch = *request.mutable_batch() = query<v1::Batch>();
    batch.set_threads(1);
    batch.set_columns(true);
    for (std::size_t i = 0; i < count_; ++i) set_ends(*batch.add_queries(), i);
    return stream(*client_.search, &Search::BatchSearch, request, [](const v1::BatchSearchResponse& reply) {
      return sum_of(reply.answers().columns().costs()) + reply.answers().columns().nodes_size();
    });
  }

  double reach() {
    auto request = query<v1::ReachRequest>();
    *request.mutable_from() = wire::to_wire(job_.starts[0]);
    return stream(*client_.search, &Search::Reach, request,
                  [](const auto& reply) { return sum_of(reply.costs()); });
  }

  double matrix() { return sum_of_matrix(name_, count_, each_); }

  double sum_of_matrix(const std::string& map, std::size_t rows, std::size_t columns) {
    auto request = query<v1::CostMatrixRequest>();
    request.mutable_map()->set_name(map);
    request.set_threads(1);
    add(*request.mutable_from(), job_.starts, 0, rows);
    add(*request.mutable_to(), job_.goals, 0, columns);
    return stream(*client_.search, &Search::CostMatrix, request, [](const v1::CostMatrixResponse& reply) {
      double sum = 0;
      for (const auto& row : reply.rows()) sum += sum_of(row.costs());
      return sum;
    });
  }

  double trace() {
    auto request = query<v1::StreamSearchRequest>();
    set_ends(request, 0);
    request.set_trace(true);
    return stream(*client_.search, &Search::StreamSearch, request, [](const v1::StreamSearchResponse& reply) {
      return score(reply.result()) + reply.progress().trace().nodes_size();
    });
  }

  double edit() {
    for (std::size_t call = 0; call < 2 * count_; ++call) {
      v1::EditMapRequest request;
      request.set_name(name_);
      for (std::size_t i = 0; i < each_; ++i) {
        const std::size_t number = (2 * ((call % count_ * each_) + i)) + 1;
        if (const auto* point = std::get_if<Point>(&job_.goals[number])) {
          v1::CellChange& cell = *request.mutable_edit()->add_cells();
          cell.set_x(static_cast<int>(point->x));
          cell.set_y(static_cast<int>(point->y));
          cell.set_wall(call >= count_);
        } else {
          v1::ArcChange& arc = *request.mutable_edit()->add_arcs();
          arc.set_id(number % arc_count_);
          call < count_ ? arc.set_weight(1) : arc.set_closed(true);
        }
      }
      ask(*client_.admin, &Admin::EditMap, request);
    }
    return 0;
  }

  double put() {
    grpc::ClientContext context;
    v1::PutMapResponse response;
    const auto writer = client_.admin->PutMap(&context, &response);
    v1::PutMapRequest request;
    request.set_name(name_);
    request.set_replace(true);
    counted(request, 1);
    wire::write_chunks(*map_, [&](v1::MapChunk& chunk) {
      request.mutable_chunk()->Swap(&chunk);
      return writer->Write(counted(request));
    });
    writer->WritesDone();
    check(writer->Finish());
    return 0;
  }

  double download() {
    v1::DownloadMapRequest request;
    request.set_name(name_);
    wire::MapAssembler assembler;
    stream(*client_.search, &Search::DownloadMap, request, [&](const v1::DownloadMapResponse& reply) {
      assembler.add(reply.chunk());
      return 0;
    });
    map_ = std::move(assembler).finish();
    return 0;
  }

  double prepare() {
    map_ = read_map(job_["map"], {.nodes = job_["nodes"]});
    put();
    v1::PrepareMapRequest request;
    request.set_name(name_);
    return stream(*client_.admin, &Admin::PrepareMap, request, [](const auto&) { return 0; });
  }

  double echo() {
    v1::DescribeMapRequest request;
    request.mutable_name()->assign(each_, 'x');
    for (std::size_t i = 0; i < count_; ++i) ask(*client_.search, &Search::DescribeMap, request);
    return 0;
  }

  // Whole numbers as a path's cells are, and a fraction as its cost is.
  double print() {
    fmt::memory_buffer text;
    for (std::size_t i = 0; i < count_; ++i)
      fmt::format_to(fmt::appender(text), FMT_COMPILE("[{},{}],{},"), i % 1000, i % 999, std::sqrt(i));
    bytes = text.size();
    return 0;
  }

  const Job& job_;
  const std::size_t count_ = job_.number("count");
  const std::size_t each_ = job_.number("each");
  const std::size_t arc_count_ = job_.number("arcs");
  const std::string name_ = job_["name"];
  const v1::Encoding encoding_ = job_.number("places") != 0 ? v1::ENCODING_UNSPECIFIED : v1::ENCODING_PACKED;
  const v1::Options options_ = options_of(job_);
  const Client client_{job_["server"]};
  std::optional<AnyMap> map_;
};

}  // namespace
}  // namespace bench

int main() { return bench::play_jobs<bench::GrpcPlayer>(); }
