#pragma once

#include <span>
#include <string>

#include "clients/cli/service/open_map.h"
#include "json/node_writer.h"

namespace astar::cli {

// How the command writes the nodes of its map.
class Notation final : public NodeWriter {
 public:
  Notation(OpenMap& map, bool world) : NodeWriter(map.shape().has_names(), world, map.is_kept()), map_(map) {}

  OpenMap& map() const { return map_; }
  std::string_view credit() const override { return map_.shape().credit(); }
  const Map& content() const override { return map_.content(); }
  Point position_of(NodeId node) const override { return map_.position_of(node); }

  using NodeWriter::text;
  std::string text(std::span<const NodeId> nodes, std::string_view separator) const;
  std::string text(const Path& path, std::string_view separator) const;
  std::string_view cost_unit() const { return in_metres() ? map_.shape().world_unit() : ""; }
  // "1.5 m"
  std::string length(double distance) const;
  // "4,2, 1.5 m away"
  std::string text(const Snapped& end) const;

 private:
  void append_name(std::string& out, NodeId node) const override;

  OpenMap& map_;
};

}  // namespace astar::cli
