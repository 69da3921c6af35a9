#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/map/node.h"

namespace astar {

inline constexpr std::int64_t kMaxGraphNodes = 100'000'000;

// The names of a graph's nodes.
class NodeNames {
 public:
  // Nodes called first, first + 1 and so on, which take no memory.
  static NodeNames numbered(std::int64_t count, std::uint32_t first);
  // Node i is called names[i]. Throws when a name repeats.
  static NodeNames listed(std::vector<std::string> names);

  // "123" for "123" or "123.0"; nothing for text that is no plain decimal number.
  static std::optional<std::string_view> as_number(std::string_view name);

  std::size_t size() const { return count_; }
  std::string name(NodeId node) const;
  // Where every name is a number, "123.0" finds "123" too.
  std::optional<NodeId> find(std::string_view name) const;
  // The first name, when the nodes are numbered.
  std::optional<std::uint32_t> first_number() const { return first_number_; }
  std::size_t bytes() const;

 private:
  std::string_view key(NodeId node) const;
  std::size_t slot_for(std::string_view key) const;

  std::size_t count_ = 0;
  std::optional<std::uint32_t> first_number_;
  bool all_numbers_ = true;
  std::vector<std::string> names_;
  std::vector<NodeId> table_;  // open addressing, by the hash of `key`
};

}  // namespace astar
