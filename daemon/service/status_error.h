#pragma once

#include <grpcpp/support/status.h>

#include <string>

#include "daemon/wire/status.h"
#include "solver/error.h"

namespace astar::daemon {

// A failure that ends its call with exactly this code.
class StatusError : public Error {
 public:
  StatusError(grpc::StatusCode code, const std::string& message)
      : Error(wire::fault_of(code), message), code_(code) {}
  grpc::StatusCode code() const { return code_; }

 private:
  grpc::StatusCode code_;
};

}  // namespace astar::daemon
