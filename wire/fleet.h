#pragma once

// Fleets and their plans, between their wire form and the solver's.

#include <functional>
#include <optional>
#include <vector>

#include "astar/v1/fleet.pb.h"
#include "solver/fleet/plan.h"
#include "wire/result_writer.h"

namespace astar::wire {

using Agents = google::protobuf::RepeatedPtrField<v1::Agent>;

v1::Agent to_wire(const Agent& agent);
std::vector<Agent> from_wire(const Agents& agents);

// All but the options of travel.
void write(const FleetOptions& options, v1::PlanFleetRequest& request);
FleetOptions options_of(const v1::PlanFleetRequest& request);

// In messages of bounded size.
void send_plan(const FleetPlan& plan, const ResultWriter& nodes,
               const std::function<void(const v1::PlanFleetResponse&)>& send);

// Puts plans together from the messages of one call, which must have asked for no places.
class FleetReader {
 public:
  // Gives a plan if the message completes one.
  std::optional<FleetPlan> read(const v1::PlanFleetResponse& message);

 private:
  v1::PlanFleetResponse joined_;
};

v1::CheckFleetResponse to_wire(const std::optional<Flaw>& flaw);
std::optional<Flaw> from_wire(const v1::CheckFleetResponse& response);

}  // namespace astar::wire
