#pragma once

#include <span>
#include <string>

#include "solver/map/map.h"
#include "solver/map/path.h"
#include "solver/map/place.h"

namespace astar {

// How a map's nodes are written out: by name if they have names, and otherwise as cells, or as metres in
// world units.
class NodeWriter {
 public:
  // Only the revisions of a map that `is_kept` by name mean anything to the user.
  NodeWriter(bool has_names, bool world, bool is_kept)
      : has_names_(has_names), in_metres_(world && !has_names), is_kept_(is_kept) {}
  virtual ~NodeWriter() = default;

  bool has_names() const { return has_names_; }
  bool in_metres() const { return in_metres_; }
  bool is_kept() const { return is_kept_; }
  // As Map::credit.
  virtual std::string_view credit() const = 0;
  // The command may have to download it.
  virtual const Map& content() const = 0;
  // In world units. The map must have a frame or coordinates.
  virtual Point position_of(NodeId node) const = 0;

  // "x,y" or a name, which may hold anything: quote it for where it goes.
  std::string text(NodeId node) const;
  // [x,y] or "name".
  void append_json(std::string& out, NodeId node) const;
  void append_json(std::string& out, std::span<const NodeId> nodes) const;

  // Whether a path is written as the points of its line, and not as its nodes.
  bool goes_by_line(const Path& path) const { return !has_names_ && !path.line.empty(); }
  void append_json(std::string& out, const Path& path) const;
  // For the points of a line.
  void append_text(std::string& out, Point point) const;
  void append_json(std::string& out, std::span<const Point> line) const;

 private:
  // The node's name, or its cell as "x,y".
  virtual void append_name(std::string& out, NodeId node) const = 0;
  void append_text(std::string& out, NodeId node) const;

  bool has_names_;
  bool in_metres_;
  bool is_kept_;
};

// A point or a name, as the user gave it.
std::string text_of(const Place& place);
void append_point(std::string& out, Point point);
void append_point(std::string& out, Point3 point);

}  // namespace astar
