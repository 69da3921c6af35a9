#pragma once

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>
#include <unistd.h>

#include <array>
#include <map>
#include <mutex>
#include <shared_mutex>

#include "daemon/meter.h"
#include "daemon/resident_memory.h"
#include "daemon/server/server.h"

namespace astar::daemon {

// Keeps the metrics that docs/monitoring.md lists.
class PrometheusMeter final : public Meter {
 public:
  // In Prometheus's text format.
  std::string scrape(const Server& server) {
    const Server::Load load = server.load();
    const Server::Usage usage = server.usage();
    set("astard_ready", "1 while /readyz answers 200", server.ready() ? 1 : 0);
    set("astard_connections", "Open gRPC connections", usage.connections);
    set("astard_maps_in_memory", "Maps that are loaded", usage.maps);
    set("astard_map_memory_bytes", "Memory for maps and uploads", usage.map_bytes);
    set("astard_store_reachable", "0 while the database is down", usage.store_reachable ? 1 : 0);
    set("astard_calls_in_progress", "Calls, and the extra threads of batches", load.calls);
    set("astard_queue_length", "Searches that wait for a turn", load.queued);
    set("astard_search_memory_bytes", "Memory that searches hold", load.search_bytes);
    set("process_resident_memory_bytes", "The daemon's memory, without its workers'", memory_.bytes());
    return prometheus::TextSerializer().Serialize(registry_.Collect());
  }

  void call_ended(std::string_view method, int code, std::chrono::nanoseconds took) override {
    const OfMethod& series = of(method);
    series.seconds.Observe(in_seconds(took));
    if (code == 0) {
      series.successes.Increment();
    } else {
      calls_.Add({{"method", std::string(method)}, {"code", name_of_code(code)}}).Increment();
    }
  }

  void query_failed(int code) override { failed_queries_.Add({{"code", name_of_code(code)}}).Increment(); }

  void queued(std::chrono::nanoseconds wait) override { queue_seconds_.Observe(in_seconds(wait)); }

  void worked(const Work& work) override {
    search_seconds_.Increment(in_seconds(work.time));
    searches_.Increment(static_cast<double>(work.searches));
    expansions_.Increment(static_cast<double>(work.expansions));
  }

  void worker_failed(std::string_view plugin, std::string_view reason) override {
    worker_failures_.Add({{"plugin", std::string(plugin)}, {"reason", std::string(reason)}}).Increment();
  }

  void connection_refused() override { refused_connections_.Increment(); }

 private:
  using Counter = prometheus::Counter;
  using Histogram = prometheus::Histogram;

  static const char* name_of_code(int code) {
    constexpr std::array kNames = {
        "OK",        "CANCELLED",      "UNKNOWN",           "INVALID_ARGUMENT",   "DEADLINE_EXCEEDED",
        "NOT_FOUND", "ALREADY_EXISTS", "PERMISSION_DENIED", "RESOURCE_EXHAUSTED", "FAILED_PRECONDITION",
        "ABORTED",   "OUT_OF_RANGE",   "UNIMPLEMENTED",     "INTERNAL",           "UNAVAILABLE",
        "DATA_LOSS", "UNAUTHENTICATED"};
    return static_cast<std::size_t>(code) < kNames.size() ? kNames[code] : "UNKNOWN";
  }

  static double in_seconds(std::chrono::duration<double> time) { return time.count(); }

  static Histogram::BucketBoundaries time_buckets() {
    return {1e-5, 3e-5, 1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30};
  }

  struct OfMethod {
    Counter& successes;
    Histogram& seconds;
  };

  prometheus::Family<Counter>& counters(const char* name, const char* help) {
    return prometheus::BuildCounter().Name(name).Help(help).Register(registry_);
  }
  prometheus::Family<Histogram>& histograms(const char* name, const char* help) {
    return prometheus::BuildHistogram().Name(name).Help(help).Register(registry_);
  }
  void set(const char* name, const char* help, std::size_t value) {
    prometheus::BuildGauge().Name(name).Help(help).Register(registry_).Add({}).Set(
        static_cast<double>(value));
  }

  // Finding a series by its labels would cost more than counting in it.
  const OfMethod& of(std::string_view method) {
    {
      const std::shared_lock lock(methods_mutex_);
      if (const auto found = methods_.find(method); found != methods_.end()) return found->second;
    }
    const std::string name(method);
    const OfMethod series = {calls_.Add({{"method", name}, {"code", "OK"}}),
                             call_seconds_.Add({{"method", name}}, time_buckets())};
    const std::scoped_lock lock(methods_mutex_);
    return methods_.emplace(name, series).first->second;
  }

  prometheus::Registry registry_;
  prometheus::Family<Counter>& calls_ = counters("astard_calls_total", "Calls that have ended");
  prometheus::Family<Histogram>& call_seconds_ =
      histograms("astard_call_seconds", "From a call's start to its end");
  prometheus::Family<Counter>& failed_queries_ =
      counters("astard_failed_queries_total", "Queries of StreamQueries that got a failure");
  Histogram& queue_seconds_ = histograms("astard_queue_seconds", "Waits for a turn").Add({}, time_buckets());
  Counter& search_seconds_ = counters("astard_search_seconds_total", "Time spent searching").Add({});
  Counter& searches_ =
      counters("astard_searches_total", "Queries, distance fields and matrix rows finished").Add({});
  Counter& expansions_ = counters("astard_expansions_total", "Nodes that queries have expanded").Add({});
  prometheus::Family<Counter>& worker_failures_ =
      counters("astard_worker_failures_total", "Plugins' processes lost");
  Counter& refused_connections_ =
      counters("astard_refused_connections_total", "Connections closed at the limit").Add({});
  ResidentMemory memory_{getpid()};
  std::shared_mutex methods_mutex_;
  std::map<std::string, OfMethod, std::less<>> methods_;
};

}  // namespace astar::daemon
