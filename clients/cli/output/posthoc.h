#pragma once

#include <fstream>
#include <span>
#include <string>

#include "clients/cli/draw/plane.h"
#include "solver/query/result.h"

namespace astar::cli {

// Writes a search as it streams in, in version 1.4.0 of the trace format of the Posthoc viewer.
class PosthocTrace {
 public:
  // The map must outlive it.
  PosthocTrace(const std::string& path, const Map& map);

  void start(NodeId start, std::span<const NodeId> goals);
  void add(std::span<const Event> events);
  void finish(const Result& result);

 private:
  void begin_event(std::string_view type, NodeId node, NodeId parent);
  void end_event(NodeId node);
  void append_id(NodeId node);
  void flush();
  void check() const;

  std::string path_;
  const Map& map_;
  std::unique_ptr<Plane> plane_;
  std::ofstream file_;
  std::string text_;  // not yet in the file
  std::string_view separator_ = "\n";
  Event last_expanded_{};
};

}  // namespace astar::cli
