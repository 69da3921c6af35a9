#include "daemon/metrics/prometheus_meter.h"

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

#include "daemon/resident_memory.h"

namespace astar::daemon {
namespace {

using prometheus::Counter;
using prometheus::Family;
using prometheus::Histogram;

const char* name_of_code(int code) {
  constexpr std::array kNames = {
      "OK",        "CANCELLED",      "UNKNOWN",           "INVALID_ARGUMENT",   "DEADLINE_EXCEEDED",
      "NOT_FOUND", "ALREADY_EXISTS", "PERMISSION_DENIED", "RESOURCE_EXHAUSTED", "FAILED_PRECONDITION",
      "ABORTED",   "OUT_OF_RANGE",   "UNIMPLEMENTED",     "INTERNAL",           "UNAVAILABLE",
      "DATA_LOSS", "UNAUTHENTICATED"};
  return static_cast<std::size_t>(code) < kNames.size() ? kNames[code] : "UNKNOWN";
}

double in_seconds(std::chrono::duration<double> time) { return time.count(); }

Histogram::BucketBoundaries time_buckets() {
  return {1e-5, 3e-5, 1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30};
}

}  // namespace

struct PrometheusMeter::Series {
  struct OfMethod {
    Counter& successes;
    Histogram& seconds;
  };

  Family<Counter>& counters(const char* name, const char* help) {
    return prometheus::BuildCounter().Name(name).Help(help).Register(registry);
  }
  Family<Histogram>& histograms(const char* name, const char* help) {
    return prometheus::BuildHistogram().Name(name).Help(help).Register(registry);
  }
  void set(const char* name, const char* help, std::size_t value) {
    prometheus::BuildGauge().Name(name).Help(help).Register(registry).Add({}).Set(static_cast<double>(value));
  }

  // Finding a series by its labels would cost more than counting in it.
  const OfMethod& of(std::string_view method) {
    {
      const std::shared_lock lock(methods_mutex);
      if (const auto found = methods.find(method); found != methods.end()) return found->second;
    }
    const std::string name(method);
    const OfMethod series = {calls.Add({{"method", name}, {"code", "OK"}}),
                             call_seconds.Add({{"method", name}}, time_buckets())};
    const std::scoped_lock lock(methods_mutex);
    return methods.emplace(name, series).first->second;
  }

  prometheus::Registry registry;
  Family<Counter>& calls = counters("astard_calls_total", "Calls that have ended");
  Family<Histogram>& call_seconds = histograms("astard_call_seconds", "From a call's start to its end");
  Family<Counter>& failed_queries =
      counters("astard_failed_queries_total", "Queries of StreamQueries that got a failure");
  Histogram& queue_seconds = histograms("astard_queue_seconds", "Waits for a turn").Add({}, time_buckets());
  Counter& search_seconds = counters("astard_search_seconds_total", "Time spent searching").Add({});
  Counter& searches =
      counters("astard_searches_total", "Queries, distance fields and matrix rows finished").Add({});
  Counter& expansions = counters("astard_expansions_total", "Nodes that queries have expanded").Add({});
  Family<Counter>& worker_failures = counters("astard_worker_failures_total", "Plugins' processes lost");
  Counter& refused_connections =
      counters("astard_refused_connections_total", "Connections closed at the limit").Add({});
  ResidentMemory memory{getpid()};
  std::shared_mutex methods_mutex;
  std::map<std::string, OfMethod, std::less<>> methods;
};

PrometheusMeter::PrometheusMeter() : series_(std::make_unique<Series>()) {}
PrometheusMeter::~PrometheusMeter() = default;

std::string PrometheusMeter::scrape(const Server& server) {
  const Server::Load load = server.load();
  const Server::Usage usage = server.usage();
  series_->set("astard_ready", "1 while /readyz answers 200", server.ready() ? 1 : 0);
  series_->set("astard_connections", "Open gRPC connections", usage.connections);
  series_->set("astard_maps_in_memory", "Maps that are loaded", usage.maps);
  series_->set("astard_map_memory_bytes", "Memory for maps and uploads", usage.map_bytes);
  series_->set("astard_store_reachable", "0 while the database is down", usage.store_reachable ? 1 : 0);
  series_->set("astard_calls_in_progress", "Calls, and the extra threads of batches", load.calls);
  series_->set("astard_queue_length", "Searches that wait for a turn", load.queued);
  series_->set("astard_search_memory_bytes", "Memory that searches hold", load.search_bytes);
  series_->set("process_resident_memory_bytes", "The daemon's memory, without its workers'",
               series_->memory.bytes());
  return prometheus::TextSerializer().Serialize(series_->registry.Collect());
}

void PrometheusMeter::call_ended(std::string_view method, int code, std::chrono::nanoseconds took) {
  const Series::OfMethod& series = series_->of(method);
  series.seconds.Observe(in_seconds(took));
  if (code == 0) {
    series.successes.Increment();
  } else {
    series_->calls.Add({{"method", std::string(method)}, {"code", name_of_code(code)}}).Increment();
  }
}

void PrometheusMeter::query_failed(int code) {
  series_->failed_queries.Add({{"code", name_of_code(code)}}).Increment();
}

void PrometheusMeter::queued(std::chrono::nanoseconds wait) {
  series_->queue_seconds.Observe(in_seconds(wait));
}

void PrometheusMeter::worked(const Work& work) {
  series_->search_seconds.Increment(in_seconds(work.time));
  series_->searches.Increment(static_cast<double>(work.searches));
  series_->expansions.Increment(static_cast<double>(work.expansions));
}

void PrometheusMeter::worker_failed(std::string_view plugin, std::string_view reason) {
  series_->worker_failures.Add({{"plugin", std::string(plugin)}, {"reason", std::string(reason)}})
      .Increment();
}

void PrometheusMeter::connection_refused() { series_->refused_connections.Increment(); }

}  // namespace astar::daemon
