#include "daemon/viewer/records.h"

#include <google/protobuf/util/json_util.h>

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "solver/fail.h"
#include "solver/kinds/streets/street_plan.h"

namespace astar::daemon::viewer {
namespace {

static_assert(std::endian::native == std::endian::little);

using Lengths = std::array<std::uint32_t, 2>;

// More than a map of the largest size needs, and few enough that the list of them stays small.
constexpr std::size_t kMaxRecords = 100'000;

template <class Visit>
void each_column(v1::MapChunk& chunk, Visit visit) {
  visit("walls", *chunk.mutable_walls());
  visit("costs", *chunk.mutable_costs());
  visit("xs", *chunk.mutable_xs());
  visit("ys", *chunk.mutable_ys());
  visit("tails", *chunk.mutable_tails());
  visit("heads", *chunk.mutable_heads());
  visit("weights", *chunk.mutable_weights());
  visit("removedNodes", *chunk.mutable_removed_nodes());
  visit("removedArcs", *chunk.mutable_removed_arcs());
  visit("overlay", *chunk.mutable_overlay());
  visit("wallBits", *chunk.mutable_wall_bits());
  visit("streetPlan", *chunk.mutable_street_plan());
}

template <class Visit>
void each_column(v1::ReachResponse& field, Visit visit) {
  visit("nodes", *field.mutable_nodes());
  visit("costs", *field.mutable_costs());
  visit("steps", *field.mutable_steps());
  visit("sources", *field.mutable_sources());
}

template <class Visit>
void each_column(v1::Trace& trace, Visit visit) {
  visit("expanded", *trace.mutable_expanded());
  visit("nodes", *trace.mutable_nodes());
  visit("parents", *trace.mutable_parents());
  visit("g", *trace.mutable_g());
  visit("f", *trace.mutable_f());
}

void append_list(std::string_view name, const auto& list, std::string& out) {
  append_record(name, {reinterpret_cast<const char*>(list.data()), list.size() * sizeof list[0]}, out);
}

template <class Columns>
void move_columns(Columns& columns, std::string& out) {
  each_column(columns, [&out]<class List>(std::string_view name, List& list) {
    if (list.empty()) return;
    append_list(name, list, out);
    list = List();
  });
}

void assign(std::string_view bytes, std::string& list) { list = bytes; }

template <class Number>
void assign(std::string_view bytes, google::protobuf::RepeatedField<Number>& list) {
  if (bytes.size() % sizeof(Number) != 0) reject("a list in the request ends within a number");
  list.Resize(static_cast<int>(bytes.size() / sizeof(Number)), 0);
  if (!bytes.empty()) std::memcpy(list.mutable_data(), bytes.data(), bytes.size());
}

}  // namespace

std::vector<NamedBytes> split_records(std::string_view body) {
  const auto take = [&body](std::size_t size) {
    if (size > body.size()) reject("the request ends within a record");
    const std::string_view taken = body.substr(0, size);
    body.remove_prefix(size);
    return taken;
  };
  std::vector<NamedBytes> records;
  while (!body.empty()) {
    if (records.size() == kMaxRecords)
      fail(Fault::over_limit, "the request has over {} records", kMaxRecords);
    Lengths lengths{};
    std::memcpy(lengths.data(), take(sizeof lengths).data(), sizeof lengths);
    records.push_back({take(lengths[0]), take(lengths[1])});
  }
  return records;
}

void append_record(std::string_view name, std::string_view bytes, std::string& out) {
  const Lengths lengths = {static_cast<std::uint32_t>(name.size()), static_cast<std::uint32_t>(bytes.size())};
  out.append(reinterpret_cast<const char*>(lengths.data()), sizeof lengths).append(name).append(bytes);
}

void parse_json(std::string_view json, google::protobuf::Message& message) {
  const auto status = google::protobuf::util::JsonStringToMessage(std::string(json), &message);
  if (!status.ok()) reject("the request cannot be read: {}", std::string(status.message()));
}

void read_column(const NamedBytes& record, v1::MapChunk& chunk) {
  bool known = false;
  each_column(chunk, [&](std::string_view name, auto& list) {
    if (name != record.name) return;
    assign(record.bytes, list);
    known = true;
  });
  if (!known) reject("a map has no list called '{:.40}'", record.name);
}

void append_message(v1::StreamSearchResponse message, std::string& out) {
  if (message.progress().has_trace()) move_columns(*message.mutable_progress()->mutable_trace(), out);
  append_message(static_cast<const google::protobuf::Message&>(message), out);
}

void append_message(v1::DownloadMapResponse message, std::string& out) {
  move_columns(*message.mutable_chunk(), out);
  append_message(static_cast<const google::protobuf::Message&>(message), out);
}

void append_message(v1::ReachResponse message, std::string& out) {
  move_columns(message, out);
  append_message(static_cast<const google::protobuf::Message&>(message), out);
}

void append_bends(std::string_view street_plan, std::string& out) {
  std::vector<float> speeds;
  const ArcShapes bends = unpack_plan(street_plan, speeds).bends;
  append_list("bends", bends.items, out);
  append_list("bendEnds", bends.ends, out);
  append_message(v1::DownloadMapResponse(), out);
}

void append_message(const google::protobuf::Message& message, std::string& out) {
  std::string json;
  const auto status = google::protobuf::util::MessageToJsonString(message, &json);
  if (!status.ok()) reject("the reply cannot be written: {}", std::string(status.message()));
  append_record(kMessageRecord, json, out);
}

}  // namespace astar::daemon::viewer
