#pragma once

// What the page and the bridge say to each other, in both directions: a series of named records. Each is the
// length of its name and the length of its bytes, as little-endian 32-bit numbers, then the name and the
// bytes.
//
// A gRPC message is a record called "message" that holds its JSON. Its long lists go before it as raw arrays,
// each in a record named after its field, so that neither side has to print or parse a million numbers.

#include <string>
#include <string_view>
#include <vector>

#include "astar/v1/admin_service.pb.h"
#include "astar/v1/search_service.pb.h"
#include "readers/read_map.h"

namespace astar::daemon::viewer {

inline constexpr std::string_view kMessageRecord = "message";

// The views point into `body`.
std::vector<NamedBytes> split_records(std::string_view body);
void append_record(std::string_view name, std::string_view bytes, std::string& out);

void parse_json(std::string_view json, google::protobuf::Message& message);
void read_column(const NamedBytes& record, v1::MapChunk& chunk);

void append_message(v1::StreamSearchResponse message, std::string& out);
void append_message(v1::DownloadMapResponse message, std::string& out);
void append_message(v1::ReachResponse message, std::string& out);
void append_message(const google::protobuf::Message& message, std::string& out);

// One more message of a download, since only the solver can read a street plan: "bends" has x and y of the
// points between arcs' ends, and "bendEnds" says in 64 bits where each arc's points end.
void append_bends(std::string_view street_plan, std::string& out);

}  // namespace astar::daemon::viewer
