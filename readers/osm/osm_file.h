#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "readers/input.h"

namespace astar::formats::osm {

struct Tag {
  std::string_view key;
  std::string_view value;
};

struct Tags {
  // The value of the key that these parts spell, or nothing.
  std::string_view get(std::string_view first, std::string_view second = {},
                       std::string_view third = {}) const {
    for (const auto& [key, value] : list) {
      if (key.size() == first.size() + second.size() + third.size() && key.starts_with(first) &&
          key.substr(first.size()).starts_with(second) && key.ends_with(third)) {
        return value;
      }
    }
    return {};
  }

  std::span<const Tag> list;
};

// Some files give a node's position where a way names it.
struct WayNode {
  std::int64_t id;
  std::optional<Point> point;
};

struct Member {
  char type;  // n, w or r
  std::int64_t id;
  std::string_view role;
};

// Objects of a type that has no function are not decoded. What the functions are given lasts for the call.
struct Visitor {
  std::function<void(std::int64_t id, Point point, Tags tags)> node;
  std::function<void(std::int64_t id, std::span<const WayNode> nodes, Tags tags)> way;
  std::function<void(std::int64_t id, std::span<const Member> members, Tags tags)> relation;
};

// Whether the first bytes of a file are those of OpenStreetMap's PBF or XML, or of bzip2.
bool has_osm_signature(std::string_view head);

// The content of such a file, which can be read more than once, even if it came from a pipe.
class OsmFile {
 public:
  explicit OsmFile(Input& input);
  void read(const Visitor& visitor) const;

 private:
  std::string bytes_;
};

}  // namespace astar::formats::osm
