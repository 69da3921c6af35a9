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

// A running daemon treats this as an outage. At start-up it is a bad setting.
class PasswordRefused : public StoreUnavailable {
 public:
  using StoreUnavailable::StoreUnavailable;
};

// Only inside a catch block, while a store is being opened. A failure that may pass becomes StoreUnavailable,
// so that the daemon is started again, and any other becomes Fault::invalid_input.
[[noreturn]] inline void fail_to_open(const std::string& store) {
  const auto explain = [&](const std::exception& error) {
    return "cannot use " + store + " as a store: " + error.what();
  };
  try {
    throw;
  } catch (const PasswordRefused& error) {
    throw Error(Fault::invalid_input, explain(error));
  } catch (const StoreUnavailable& error) {
    throw StoreUnavailable(explain(error));
  } catch (const DiskFull& error) {
    throw StoreUnavailable(explain(error));
  } catch (const std::runtime_error& error) {
    throw Error(Fault::invalid_input, explain(error));
  }
}

}  // namespace astar::daemon
