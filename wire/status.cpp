#include "wire/status.h"

namespace astar::wire {

grpc::StatusCode code_of(Fault fault) {
  switch (fault) {
    case Fault::invalid_input:
      return grpc::StatusCode::INVALID_ARGUMENT;
    case Fault::not_found:
      return grpc::StatusCode::NOT_FOUND;
    case Fault::over_limit:
      return grpc::StatusCode::RESOURCE_EXHAUSTED;
    case Fault::heuristic:
      return grpc::StatusCode::FAILED_PRECONDITION;
    case Fault::conflict:
      return grpc::StatusCode::ABORTED;
    case Fault::cancelled:
      return grpc::StatusCode::CANCELLED;
  }
  return grpc::StatusCode::UNKNOWN;
}

Fault fault_of(grpc::StatusCode code) {
  for (const Fault fault :
       {Fault::not_found, Fault::over_limit, Fault::heuristic, Fault::conflict, Fault::cancelled}) {
    if (code_of(fault) == code) return fault;
  }
  return Fault::invalid_input;
}

}  // namespace astar::wire
