#pragma once

// Maps and edits as the bytes that the store keeps. docs/storage.md states the format, and every later
// release must read it. These throw std::runtime_error for bytes that are damaged.

#include <cstdint>
#include <string>
#include <vector>

#include "solver/map/map.h"

namespace astar::daemon {

struct Part {
  std::uint64_t size = 0;  // before compression
  std::string body;
};

struct PackedMap {
  std::vector<Part> parts;
  std::uint64_t digest = 0;  // the same for the same map
};

PackedMap pack(const Map& map);
AnyMap unpack_map(std::vector<Part> parts);
// Whether the part passes its checksum.
bool is_intact(const Part& part);

std::string pack(const Edit& edit);
Edit unpack_edit(const std::string& bytes);

// A serialized astar.v1.MapShape.
std::string pack_shape(const Map& map);
// The move rule of the map that has this shape.
Moves own_moves(const std::string& shape);

}  // namespace astar::daemon
