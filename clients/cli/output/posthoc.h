#pragma once

#include <fstream>
#include <optional>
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
  void write(std::string_view type, NodeId node, NodeId parent, std::string_view figures);
  std::string id_of(NodeId node) const;
  void check() const;

  std::string path_;
  const Map& map_;
  std::optional<Plane> plane_;
  std::ofstream file_;
  std::string_view separator_ = "\n";
  Event last_expanded_{};
};

}  // namespace astar::cli
