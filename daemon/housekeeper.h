#pragma once

#include <stop_token>
#include <thread>

#include "daemon/service/resources.h"

namespace astar::daemon {

// A thread that ends stalled calls and drops expired maps, for as long as this object exists.
class Housekeeper {
 public:
  explicit Housekeeper(Resources& resources);

 private:
  void run(const std::stop_token& stop);

  Resources& resources_;
  std::jthread thread_;
};

}  // namespace astar::daemon
