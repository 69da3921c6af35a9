// What JSON over HTTP costs against gRPC: one daemon in another process, and one kept connection to each of
// its ports. The short query's reply is parsed on both sides. Large replies of JSON are only received.

#include <fmt/format.h>

#include <filesystem>

#include "json/value.h"
#include "tests/bench/child_server.h"
#include "tests/bench/http_client.h"
#include "tests/bench/wire_client.h"
#include "tests/bench/wire_workload.h"

namespace bench {
namespace {

class Race {
 public:
  explicit Race(const ChildServer& daemon) : grpc_(daemon.address()), http_(daemon.next_address()) {}

  void short_query() {
    constexpr int kCalls = 300;
    const auto request = corner_to_corner<v1::SearchRequest>(grpc_.upload(scattered_walls(8)), 8, "");
    const std::string target = fmt::format("/v1/maps/{}/path?from=0,0&to=7,7", request.map().name());
    const double cost = grpc_.solve(request).cost();
    const auto [theirs, ours] = best_of_both(
        40,
        [&] {
          for (int i = 0; i < kCalls; ++i) grpc_.solve(request);
        },
        [&] {
          for (int i = 0; i < kCalls; ++i) {
            if (Json::parse(http_.ask(http::verb::get, target))["cost"] != cost) reject("the costs differ");
          }
        });
    report("a short query on a kept connection",
           fmt::format("{:.2f}x ({:.1f} us, {:.1f} us)", ours / theirs, ours / kCalls * 1e6,
                       theirs / kCalls * 1e6),
           "at most 1.5x", ours <= 1.5 * theirs);
  }

  void field() {
    v1::ReachRequest request;
    request.mutable_map()->set_name(grpc_.upload(scattered_walls(1024)));
    *request.mutable_from() = wire::to_wire(Point(0, 0));
    request.set_encoding(v1::ENCODING_PACKED);
    std::size_t nodes = 0;
    const Json reply = compare(
        "a field of 1024 x 1024",
        [&] {
          grpc::ClientContext context;
          nodes = 0;
          read_all(grpc_.search->Reach(&context, request),
                   [&](const auto& part) { nodes += part.nodes_size(); });
        },
        http::verb::get, fmt::format("/v1/maps/{}/reach?from=0,0", request.map().name()));
    if (reply["costs"].size() != nodes) reject("the fields differ");
  }

  void matrix() {
    constexpr int kPlaces = 500;
    v1::CostMatrixRequest request;
    request.mutable_map()->set_name(prepared());
    Json places;
    for (int i = 0; i < kPlaces; ++i) {
      const Point place = random_cell();
      *request.add_from() = *request.add_to() = wire::to_wire(place);
      places.push_back({static_cast<int>(place.x), static_cast<int>(place.y)});
    }
    const Json reply = compare(
        "a prepared matrix of 500 x 500",
        [&] {
          grpc::ClientContext context;
          read_all(grpc_.search->CostMatrix(&context, request), [](const auto&) {});
        },
        http::verb::post, fmt::format("/v1/maps/{}/matrix", request.map().name()),
        json_text({{"from", places}}));
    if (reply["costs"].size() != kPlaces) reject("the matrix lacks rows");
  }

  void batch() {
    constexpr int kQueries = 40'000;
    v1::BatchSearchRequest request;
    v1::Batch& batch = *request.mutable_batch();
    batch.mutable_map()->set_name(prepared());
    batch.mutable_options()->set_path_form(v1::PATH_FORM_WAYPOINTS);
    batch.set_columns(true);
    std::string queries;
    for (int i = 0; i < kQueries; ++i) {
      const Point from = random_cell();
      const Point to = random_cell();
      batch.add_starts(cell_at(static_cast<int>(from.x), static_cast<int>(from.y)));
      batch.add_goals(cell_at(static_cast<int>(to.x), static_cast<int>(to.y)));
      queries +=
          fmt::format(R"({}{{"from":[{},{}],"to":[{},{}]}})", i == 0 ? "" : ",", from.x, from.y, to.x, to.y);
    }
    const Json reply = compare(
        "a prepared batch of 40,000, with waypoints",
        [&] {
          grpc::ClientContext context;
          read_all(grpc_.search->BatchSearch(&context, request), [](const auto&) {});
        },
        http::verb::post, fmt::format("/v1/maps/{}/batch?waypoints&paths", batch.map().name()),
        R"({"queries":[)" + queries + "]}");
    if (reply.size() != kQueries) reject("the batch lacks answers");
  }

  // A client of gRPC has to read the file itself.
  void upload() {
    constexpr int kSide = 2048;
    const AnyMap map = scattered_walls(kSide);
    std::string file = fmt::format("type octile\nheight {0}\nwidth {0}\nmap\n", kSide);
    for (int y = 0; y < kSide; ++y, file += '\n') {
      for (int x = 0; x < kSide; ++x) file += map->is_open(cell_at(x, y)) ? '.' : '@';
    }
    const Json reply = compare(
        "uploading a file of 2048 x 2048", [&] { grpc_.upload(parse_map({"large.map", file})); },
        http::verb::post, "/v1/uploads", file);
    if (reply["width"] != kSide) reject("the map was misread");
  }

 private:
  static constexpr int kPreparedSide = 128;

  // Returns the last reply.
  Json compare(std::string_view what, const auto& by_grpc, http::verb method, const std::string& target,
               std::string_view body = "") {
    std::string reply;
    const auto [theirs, ours] = best_of_both(7, by_grpc, [&] { reply = http_.ask(method, target, body); });
    fmt::print("{:<48} {:.2f}x ({:.1f} ms, {:.1f} ms; {:.1f} MB of JSON)\n", what, ours / theirs, ours * 1e3,
               theirs * 1e3, static_cast<double>(reply.size()) / 1e6);
    return Json::parse(reply);
  }

  std::string prepared() {
    std::string name = grpc_.upload(scattered_walls(kPreparedSide));
    http_.ask(http::verb::post, fmt::format("/v1/maps/{}/prepare", name));
    return name;
  }

  Point random_cell() {
    return {static_cast<double>(random_() % kPreparedSide), static_cast<double>(random_() % kPreparedSide)};
  }

  Client grpc_;
  HttpClient http_;
  std::mt19937 random_{1};
};

}  // namespace
}  // namespace bench

int main() try {
  const auto astard = std::filesystem::read_symlink("/proc/self/exe").replace_filename("astard");
  const bench::ChildServer daemon({astard, "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0", "--store",
                                   "memory", "--log-level", "warning"});
  bench::Race race(daemon);
  race.short_query();
  race.field();
  race.matrix();
  race.batch();
  race.upload();
} catch (const std::exception& error) {
  std::fprintf(stderr, "bench_http: %s\n", error.what());
  return 2;
}
