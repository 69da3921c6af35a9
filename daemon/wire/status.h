#pragma once

#include <grpcpp/support/status.h>

#include "solver/error.h"

namespace astar::wire {

grpc::StatusCode code_of(Fault fault);
// The fault that is nearest in meaning.
Fault fault_of(grpc::StatusCode code);

}  // namespace astar::wire
