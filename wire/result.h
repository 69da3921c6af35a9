#pragma once

// What a client reads: replies, back in the solver's types. Paths must have been asked for as ENCODING_PACKED
// (or in columns); Map::describe and Map::world_position turn their nodes into names and positions.

#include <cstdint>
#include <functional>
#include <vector>

#include "astar/v1/result.pb.h"
#include "solver/query/result.h"

namespace astar::wire {

// Only what the packed encoding has.
Path from_wire(const v1::Path& path);
Stretch from_wire(const v1::Stretch& stretch);
MethodInfo from_wire(const v1::Method& method);
std::vector<Event> from_wire(const v1::Trace& trace);

// Throws a `failure` as an astar::Error that gives the number of its query.
void throw_if_failed(const v1::Answers& answers);

// Puts results together from the messages of one call.
class ResultReader {
 public:
  // The result is reused after the call, which may move from it.
  using Visit = std::function<void(std::uint64_t query, Result& result)>;

  // Give it every Progress.path_part of a streamed search.
  void add_part(const v1::Path& part);
  Result& read(const v1::Result& result);
  // Visits each query that the message completes. Throws astar::Error for a `failure`.
  void read(const v1::Answers& answers, const Visit& visit);

 private:
  void read_columns(const v1::ResultColumns& columns, std::uint64_t first_query, const Visit& visit);

  v1::Path parts_;
  Result result_;
};

}  // namespace astar::wire
