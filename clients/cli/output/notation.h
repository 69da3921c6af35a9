#pragma once

#include <span>
#include <string>

#include "clients/cli/service/open_map.h"

namespace astar::cli {

// How nodes are written out: by name if they have names, and otherwise as cells, or as metres in world units.
class Notation {
 public:
  Notation(OpenMap& map, bool world)
      : map_(map), has_names_(map.shape().has_names()), in_metres_(world && !has_names_) {}

  OpenMap& map() const { return map_; }
  bool has_names() const { return has_names_; }
  bool in_metres() const { return in_metres_; }

  // "x,y" or a name, which may hold anything: quote it for where it goes.
  std::string text(NodeId node) const;
  std::string text(std::span<const NodeId> nodes, std::string_view separator) const;
  // [x,y] or "name".
  void append_json(std::string& out, NodeId node) const;
  void append_json(std::string& out, std::span<const NodeId> nodes) const;
  // "4,2, 1.5 m away"
  std::string text(const Snapped& end) const;

 private:
  OpenMap& map_;
  bool has_names_;
  bool in_metres_;
};

// A place as the user gave it.
std::string text_of(const Place& place);
void append_json(std::string& out, const Place& place);

// Throws unless the map is a graph with longitudes and latitudes.
void check_geojson_fits(Coordinates coordinates);
// With its comma, for the end of a JSON object; nothing unless the map is kept by name.
std::string revision_field(const OpenMap& map, std::uint64_t revision);

}  // namespace astar::cli
