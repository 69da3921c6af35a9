// What containing a plugin costs, and how long a short query waits behind long ones.
//
//     bench_serving    prints each figure beside its target, and exits with 1 on a miss

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <thread>
#include <vector>

#include "tests/bench/child_server.h"
#include "tests/bench/wire_client.h"
#include "wire/query.h"

namespace bench {
namespace {

constexpr int kSide = 2048;

struct Daemon {
  explicit Daemon(const char* plugin_flag)
      : process({ASTAR_DAEMON, "--listen", "127.0.0.1:0", "--http", "off", "--store", "memory", "--log-level",
                 "warning", plugin_flag, ASTAR_EXAMPLE_PLUGINS}),
        client(process.address()),
        map(client.upload(
            Grid::from_walls(kSide, kSide, std::vector<std::uint8_t>(kSide * kSide), Moves::four))) {}

  v1::SearchRequest trip(int length, const char* heuristic) const {
    v1::SearchRequest request;
    request.mutable_map()->set_name(map);
    request.mutable_from()->set_id(cell_at(0, 0));
    request.add_to()->set_id(cell_at(length, length));
    request.mutable_options()->set_heuristic(heuristic);
    request.set_encoding(v1::ENCODING_PACKED);
    return request;
  }

  double milliseconds_for(const v1::SearchRequest& request) const {
    const auto began = std::chrono::steady_clock::now();
    client.solve(request);
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count();
  }

  ChildServer process;
  Client client;
  std::string map;
};

double quantile(std::vector<double> values, double share) {
  std::ranges::sort(values);
  return values[static_cast<std::size_t>(share * static_cast<double>(values.size() - 1))];
}

// The shortest trip that the solver itself needs this long for.
int length_taking(const Daemon& daemon, double milliseconds) {
  for (int length = 50;; length += length / 30) {
    std::vector<double> micros(5);
    for (double& one : micros) one = daemon.client.solve(daemon.trip(length, "chebyshev")).micros();
    if (quantile(micros, 0) >= 1000 * milliseconds) return length;
  }
}

bool containment_is_cheap(const Daemon& trusting, const Daemon& containing, double milliseconds) {
  const int length = length_taking(trusting, milliseconds);
  std::vector<double> inside;
  std::vector<double> apart;
  for (int round = 0; round < 1000 / milliseconds; ++round) {
    inside.push_back(trusting.milliseconds_for(trusting.trip(length, "chebyshev")));
    apart.push_back(containing.milliseconds_for(containing.trip(length, "chebyshev")));
  }
  const double extra = 100 * ((quantile(apart, 0.5) / quantile(inside, 0.5)) - 1);
  fmt::print(
      "a {:g} ms search: {:.3f} ms a call in process, {:.3f} ms contained, {:+.1f}% (target: at most +20%)\n",
      milliseconds, quantile(inside, 0.5), quantile(apart, 0.5), extra);
  fmt::print("  the fastest calls: {:.3f} ms and {:.3f} ms\n", quantile(inside, 0), quantile(apart, 0));
  return extra <= 20;
}

bool short_queries_pass(const Daemon& daemon, const char* heuristic, const char* kind) {
  std::vector<std::jthread> long_ones(4 * std::thread::hardware_concurrency());
  for (std::jthread& thread : long_ones) {
    thread = std::jthread([&](const std::stop_token& stop) {
      while (!stop.stop_requested()) daemon.client.solve(daemon.trip(kSide - 1, heuristic));
    });
  }
  std::this_thread::sleep_for(std::chrono::milliseconds(200));
  std::vector<double> times(1000);
  for (double& time : times) time = daemon.milliseconds_for(daemon.trip(10, ""));
  fmt::print(
      "a short query beside {} long {} searches: median {:.2f} ms, 99th percentile {:.2f} ms (target: at "
      "most 20)\n",
      long_ones.size(), kind, quantile(times, 0.5), quantile(times, 0.99));
  for (std::jthread& thread : long_ones) thread.request_stop();
  return quantile(times, 0.99) <= 20;
}

}  // namespace
}  // namespace bench

int main() {
  const bench::Daemon trusting("--trusted-plugin-dir");
  const bench::Daemon containing("--plugin-dir");
  bool met = bench::containment_is_cheap(trusting, containing, 1);
  met &= bench::containment_is_cheap(trusting, containing, 10);
  met &= bench::short_queries_pass(trusting, "chebyshev", "in-process");
  met &= bench::short_queries_pass(containing, "chebyshev", "contained");
  return met ? 0 : 1;
}
