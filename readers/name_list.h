#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "solver/map/node.h"

namespace astar::formats {

// Numbers the names in a table, in the order that they first appear.
class NameList {
 public:
  // Throws for a name that is not UTF-8, and for one node too many.
  NodeId number_of(std::string_view name);
  bool contains(std::string_view name) const;
  std::size_t size() const { return names_.size(); }

  // Where every name is a number, makes "123.0" and "123" one node under the earlier spelling. Returns each
  // node's new number, or nothing if none has changed.
  std::vector<NodeId> merge_equal_numbers();
  std::vector<std::string> take() { return std::move(names_); }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    NodeId node = kNoNode;
  };

  // The slot that holds the name, or else the free one where it belongs.
  std::size_t slot_for(std::string_view name, std::uint32_t hash) const;
  void grow();

  std::vector<std::string> names_;
  std::vector<Slot> slots_;  // open addressing
};

}  // namespace astar::formats
