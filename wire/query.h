#pragma once

// Queries, between their wire form and the solver's. `from_wire` throws astar::Error, naming the field, for
// what the solver's types cannot hold; all else is for the solver to validate.

#include <optional>
#include <string_view>
#include <vector>

#include "astar/v1/query.pb.h"
#include "solver/map/edit.h"
#include "solver/method/options.h"

namespace astar::wire {

using Places = google::protobuf::RepeatedPtrField<v1::Place>;

v1::Moves to_wire(std::optional<Moves> moves);
std::optional<Moves> from_wire(v1::Moves moves);

v1::Algorithm to_wire(Algorithm algorithm);
Algorithm from_wire(v1::Algorithm algorithm);

v1::Place to_wire(const Place& place);
Place from_wire(const v1::Place& place, std::string_view field);
std::vector<Place> from_wire(const Places& places, std::string_view field);

// A callback cannot travel, and is left behind.
std::vector<NewArc> from_wire(const google::protobuf::RepeatedPtrField<v1::Link>& links);

v1::Options to_wire(const Options& options);
Options from_wire(const v1::Options& options);
// For distance fields and cost matrices. Throws if an option is set that only searches take.
Travel travel_from_wire(const v1::Options& options);

void write(const Edit& edit, v1::Edit& message);
v1::Edit to_wire(const Edit& edit);
Edit from_wire(const v1::Edit& edit);

}  // namespace astar::wire
