#pragma once

#include <stop_token>
#include <thread>

#include "daemon/net/connections.h"
#include "daemon/service/resources.h"

namespace astar::daemon {

// A thread that ends stalled calls, drops expired maps and frees idle memory, for as long as this object
// exists.
class Housekeeper {
 public:
  Housekeeper(Resources& resources, Connections& connections);

 private:
  void run(const std::stop_token& stop);
  void drop_stalled_clients();

  Resources& resources_;
  Connections& connections_;
  std::jthread thread_;
};

}  // namespace astar::daemon
