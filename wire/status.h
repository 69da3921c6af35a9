#pragma once

#include <grpcpp/support/status.h>

#include <string>

#include "solver/error.h"

namespace astar::wire {

grpc::StatusCode code_of(Fault fault);
// The fault that is nearest in meaning.
Fault fault_of(grpc::StatusCode code);

// A failure that ends its call with exactly this code.
class StatusError : public Error {
 public:
  StatusError(grpc::StatusCode code, const std::string& message)
      : Error(fault_of(code), message), code_(code) {}
  grpc::StatusCode code() const { return code_; }

 private:
  grpc::StatusCode code_;
};

}  // namespace astar::wire
