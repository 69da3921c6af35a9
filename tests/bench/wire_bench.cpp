// What gRPC costs: each figure beside its target. The daemon and the bare echo are other processes, on
// loopback.
//
//     wire_bench [unary] [trace] [progress] [batch] [cancel]

#include <grpcpp/grpcpp.h>

#include <fmt/core.h>

#include <atomic>
#include <filesystem>
#include <random>
#include <set>
#include <thread>

#include "daemon/server/server.h"
#include "solver/query/search.h"
#include "solver/revision/live_map.h"
#include "tests/bench/child_server.h"
#include "tests/bench/wire_client.h"
#include "tests/bench/wire_workload.h"
#include "tests/bench/workload.h"
#include "wire/query.h"
#include "wire/result.h"

namespace bench {
namespace {

constexpr const char* kMaps = ASTAR_SOURCE_DIR "/../shared/data/movingai/";

PluginSet bundled_plugins() {
  PluginSet plugins;
  plugins.add_folder(bundled_plugin_folder());
  return plugins;
}

// A server with gRPC's defaults, which sends one string back.
[[noreturn]] void serve_echo() {
  struct Echo : v1::SearchService::Service {
    grpc::Status DescribeMap(grpc::ServerContext* /*context*/, const v1::DescribeMapRequest* request,
                             v1::DescribeMapResponse* response) override {
      response->mutable_map()->set_name(request->name());
      return grpc::Status::OK;
    }
  } echo;
  int port = 0;
  grpc::ServerBuilder builder;
  builder.AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port).RegisterService(&echo);
  const auto server = builder.BuildAndStart();
  fmt::print("listening on 127.0.0.1:{}\n", port);
  std::fflush(stdout);
  server->Wait();
  std::abort();
}

void time_unary(const Client& client) {
  constexpr int kCalls = 300;
  const ChildServer echo({"/proc/self/exe", "--echo"});
  const auto echo_stub = v1::SearchService::NewStub(connect(echo.address()));
  v1::DescribeMapRequest greeting;
  greeting.set_name("hello");
  const auto request = corner_to_corner<v1::SearchRequest>(client.upload(scattered_walls(8)), 8, "");
  const auto [bare, ours] = best_of_both(
      40,
      [&] {
        for (int i = 0; i < kCalls; ++i) {
          grpc::ClientContext context;
          v1::DescribeMapResponse response;
          check(echo_stub->DescribeMap(&context, greeting, &response));
        }
      },
      [&] {
        for (int i = 0; i < kCalls; ++i) client.solve(request);
      });
  report("unary call on 8 x 8, against a bare echo",
         fmt::format("{:.2f}x ({:.1f} us, {:.1f} us)", ours / bare, ours / kCalls * 1e6, bare / kCalls * 1e6),
         "at most 1.3x", ours <= 1.3 * bare);
}

void time_trace(const Client& client) {
  constexpr int kSide = 1024;
  auto request =
      corner_to_corner<v1::StreamSearchRequest>(client.upload(scattered_walls(kSide)), kSide, "zero");
  request.set_trace(true);
  double best = 0;
  for (int round = 0; round < 7; ++round) {
    std::uint64_t events = 0;
    std::uint64_t counted = 0;
    const double seconds = seconds_for([&] {
      grpc::ClientContext context;
      read_all(client.search->StreamSearch(&context, request), [&](const v1::StreamSearchResponse& message) {
        events += wire::from_wire(message.progress().trace()).size();
        counted = message.result().expanded() + message.result().opened();
      });
    });
    if (events != counted) reject("the trace had {} events, but the search counted {}", events, counted);
    best = std::max(best, static_cast<double>(events) / seconds / 1e6);
  }
  report("lossless trace, decoded by a C++ client", fmt::format("{:.1f} million events/s", best),
         "10 million", best >= 10);
}

void time_progress(const Client& client) {
  constexpr int kSide = 3072;
  const std::string map = client.upload(scattered_walls(kSide));
  int summaries = 0;
  const auto [plain, watched] = best_of_both(
      7, [&] { client.solve(corner_to_corner<v1::SearchRequest>(map, kSide, "zero")); },
      [&] {
        grpc::ClientContext context;
        summaries = 0;
        read_all(client.search->StreamSearch(&context,
                                             corner_to_corner<v1::StreamSearchRequest>(map, kSide, "zero")),
                 [&](const auto& message) { summaries += static_cast<int>(message.has_progress()); });
      });
  report("summary progress, against a unary search",
         fmt::format("{:+.1f}% ({} summaries in {:.0f} ms)", (watched / plain - 1) * 100, summaries,
                     watched * 1e3),
         "at most +5%", watched <= 1.05 * plain);
}

// Prepared waypoint queries, solved here and by the daemon.
class BatchRace {
 public:
  BatchRace(const Client& client, const std::string& file) : client_(client), map_(read_map(file)) {
    const Snapshot revision = map_.snapshot();
    v1::Batch& batch = *request_.mutable_batch();
    batch.mutable_map()->set_name(client.upload(revision->map()));
    *batch.mutable_options() = wire::to_wire(options_);
    batch.set_columns(true);
    const std::vector<FileQuery> queries = read_queries(file + ".scen").queries;
    std::mt19937 random(1);
    for (int i = 0; i < kQueries; ++i) {
      const FileQuery& query = queries[random() % queries.size()];
      batch.add_starts(revision->map().locate(query.from, "start"));
      batch.add_goals(revision->map().locate(query.to, "goal"));
      expected_.push_back(query.expected.value_or(ExpectedCost{}));
    }
    map_.prepare();
    v1::PrepareMapRequest prepare;
    prepare.set_name(batch.map().name());
    grpc::ClientContext context;
    read_all(client.admin->PrepareMap(&context, prepare), [](const auto&) {});
  }

  // Queries a second: in process, and over gRPC.
  std::pair<double, double> rates(int threads) {
    request_.mutable_batch()->set_threads(threads);
    const auto [here, there] = best_of_both(7, [&] { solve_here(threads); }, [&] { solve_there(); });
    if (wrong_ > 0) reject("{} answers were wrong, missing or not from the index", wrong_.load());
    return {kQueries / here, kQueries / there};
  }

 private:
  static constexpr int kQueries = 40'000;

  void check_answer(std::uint64_t query, const Result& result) {
    if (!expected_[query].agrees_with(result.cost) || result.method.algorithm != Algorithm::index ||
        result.path.empty() != (result.cost == kInfinity)) {
      ++wrong_;
    }
  }

  void solve_here(int threads) {
    std::vector<std::jthread> workers(threads);
    for (int worker = 0; worker < threads; ++worker) {
      workers[worker] = std::jthread([this, worker, threads] {
        const v1::Batch& batch = request_.batch();
        Search search(solver_, map_.snapshot(), options_);
        for (int i = kQueries / threads * worker; i < kQueries / threads * (worker + 1); ++i) {
          check_answer(i, search.solve(batch.starts(i), batch.goals(i)));
        }
      });
    }
  }

  void solve_there() {
    grpc::ClientContext context;
    wire::ResultReader reader;
    int answers = 0;
    read_all(client_.search->BatchSearch(&context, request_), [&](const v1::BatchSearchResponse& message) {
      reader.read(message.answers(), [&](std::uint64_t query, const Result& result) {
        check_answer(query, result);
        ++answers;
      });
    });
    wrong_ += std::abs(kQueries - answers);
  }

  const Client& client_;
  Solver solver_{bundled_plugins()};
  LiveMap map_;
  Options options_{.path = PathForm::waypoints};
  v1::BatchSearchRequest request_;
  std::vector<ExpectedCost> expected_;
  std::atomic<int> wrong_ = 0;
};

void time_batches(const Client& client) {
  for (const std::string name : {"den520d", "Berlin_0_512", "maze512-8-0"}) {
    BatchRace race(client, kMaps + name + ".map");
    const std::array rates = {race.rates(1), race.rates(2)};
    for (const int threads : {1, 2}) {
      const auto [here, there] = rates.at(threads - 1);
      report(fmt::format("batch over gRPC, {}, threads: {}", name, threads),
             fmt::format("{:.0f}% ({:.0f} of {:.0f} thousand queries/s)", there / here * 100, there / 1e3,
                         here / 1e3),
             "70%", there >= 0.7 * here);
    }
    const double scaling = rates[1].first / rates[0].first;
    report("two threads in process, " + name, fmt::format("{:.2f}x one", scaling), "1.8x", scaling >= 1.8);
  }
}

// The server is in this process, since only it can tell when its search has stopped.
void time_cancel(const Client& /*client*/) {
  constexpr int kSide = 2048;
  astar::daemon::Server server(bundled_plugins(), {.listen = "127.0.0.1:0"});
  const Client client(fmt::format("127.0.0.1:{}", server.port()));
  const auto request =
      corner_to_corner<v1::StreamSearchRequest>(server.hold(scattered_walls(kSide)), kSide, "zero");
  double worst = 0;
  for (int round = 0; round < 40; ++round) {
    grpc::ClientContext context;
    const auto reader = client.search->StreamSearch(&context, request);
    v1::StreamSearchResponse started;
    reader->Read(&started);
    std::this_thread::sleep_for(std::chrono::microseconds(5000 + (round * 137)));
    if (server.load().calls == 0) reject("the search ended before it could be cancelled");
    worst = std::max(worst, seconds_for([&] {
                       context.TryCancel();
                       while (server.load().calls != 0)
                         std::this_thread::sleep_for(std::chrono::microseconds(50));
                     }));
  }
  report("from a cancel until the search has stopped", fmt::format("{:.1f} ms, the worst of 40", worst * 1e3),
         "at most 10 ms", worst <= 0.01);
}

void run(const std::set<std::string>& chosen) {
  if (chosen.contains("--echo")) serve_echo();
  const auto astard = std::filesystem::read_symlink("/proc/self/exe").replace_filename("astard");
  const ChildServer daemon(
      {astard, "--listen", "127.0.0.1:0", "--http", "off", "--store", "memory", "--log-level", "warning"});
  const Client client(daemon.address());
  for (const auto& [name, time] : {std::pair("unary", &time_unary),
                                   {"trace", time_trace},
                                   {"progress", time_progress},
                                   {"batch", time_batches},
                                   {"cancel", time_cancel}}) {
    if (chosen.empty() || chosen.contains(name)) time(client);
  }
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  try {
    bench::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "wire_bench: %s\n", error.what());
    return 2;
  }
}
