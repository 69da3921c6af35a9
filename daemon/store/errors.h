#pragma once

#include <stdexcept>
#include <string>

#include "solver/error.h"

namespace astar::daemon {

class NameTaken : public Error {
 public:
  explicit NameTaken(const std::string& name)
      : Error(Fault::conflict,
              "there is already a map called '" + name + "'; ask to replace it, or remove it") {}
};

// The memory for maps cannot hold a map, an upload or an index.
class NoRoom : public Error {
 public:
  explicit NoRoom(const std::string& message) : Error(Fault::over_limit, message) {}
};

class DiskFull : public Error {
 public:
  explicit DiskFull(const std::string& cause)
      : Error(Fault::over_limit,
              "the store's disk is full or cannot be written, so nothing was changed (" + cause + ")") {}
};

// The same request may succeed later, or on another replica. A change may or may not have been made.
class StoreUnavailable : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

}  // namespace astar::daemon
