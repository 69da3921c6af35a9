#pragma once

#include <CLI/CLI.hpp>
#include <string>

#include "daemon/log.h"

namespace astar::daemon {

class LogFlags {
 public:
  void declare(CLI::App& app);
  // A log on standard error.
  Log open() const;

 private:
  std::string level_ = "info";
  std::string format_ = "plain";
};

}  // namespace astar::daemon
