#pragma once

// What the daemon writes: the solver's answers, as messages of bounded size.

#include <cstddef>
#include <functional>
#include <span>

#include "astar/v1/result.pb.h"
#include "solver/map/map.h"
#include "solver/query/result.h"

namespace astar::wire {

void append(std::span<const Event> events, v1::Trace& trace);
void write(const Stretch& stretch, v1::Stretch& message);
// Sets the counters and the bound.
void write(const Progress& progress, v1::Progress& message);

// Writes the nodes of one map as one request asked for them. The map must outlive it.
class ResultWriter {
 public:
  // Throws for an unknown encoding.
  ResultWriter(const Map& map, bool world, v1::Encoding encoding);

  // Sizes are upper bounds.
  std::size_t bytes(NodeId node) const;
  std::size_t bytes(std::span<const NodeId> nodes) const;
  std::size_t bytes(const Path& path) const;
  std::size_t bytes(const Result& result) const;

  // Adds to the `places` or the `nodes` of a message that has both.
  template <class Message>
  void append(std::span<const NodeId> nodes, Message& message) const {
    if (encoding_ == v1::ENCODING_PACKED) {
      message.mutable_nodes()->Add(nodes.begin(), nodes.end());
      const auto first = names_ == nullptr ? std::nullopt : names_->first_number();
      if (first) message.set_first_number(*first);
    }
    if (encoding_ != v1::ENCODING_UNSPECIFIED) return;
    for (const NodeId node : nodes) write_position(node, *message.add_places());
  }

  void write(NodeId node, v1::Place& place) const;
  void write(const Path& path, v1::Path& message) const;
  void write(const MethodInfo& method, v1::Method& message) const;
  // A path that does not fit one message goes to `send_part` first, which may move from the parts.
  void write(const Result& result, v1::Result& message,
             const std::function<void(v1::Path&)>& send_part) const;
  // The result must fit one message, and the encoding must not be places.
  void append(const Result& result, v1::ResultColumns& columns) const;

 private:
  void write_position(NodeId node, v1::Place& place) const;
  std::size_t bytes_per_line_point() const;
  void append_line(std::span<const Point> line, v1::Path& message) const;
  void send_in_parts(const Result& result, const std::function<void(v1::Path&)>& send_part) const;
  std::span<const ArcId> arcs_to_send(const Path& path) const;
  std::span<const Street> streets_to_send(const Path& path) const;
  std::uint32_t index_of(const MethodInfo& method, v1::ResultColumns& columns) const;

  const Map& map_;
  const NodeNames* names_;  // null where nodes go by their positions
  bool world_;
  v1::Encoding encoding_;
};

}  // namespace astar::wire
