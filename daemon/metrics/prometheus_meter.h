#pragma once

#include <memory>
#include <string>

#include "daemon/meter.h"
#include "daemon/server/server.h"

namespace astar::daemon {

// Keeps the metrics that docs/monitoring.md lists.
class PrometheusMeter final : public Meter {
 public:
  PrometheusMeter();
  ~PrometheusMeter() override;

  // In Prometheus's text format.
  std::string scrape(const Server& server);

  void call_ended(std::string_view method, int code, std::chrono::nanoseconds took) override;
  void query_failed(int code) override;
  void queued(std::chrono::nanoseconds wait) override;
  void worked(const Work& work) override;
  void worker_failed(std::string_view plugin, std::string_view reason) override;
  void connection_refused() override;

 private:
  struct Series;
  std::unique_ptr<Series> series_;
};

}  // namespace astar::daemon
