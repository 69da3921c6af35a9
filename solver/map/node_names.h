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

  std::size_t size() const { return numbered_ + names_.size(); }
  std::string name(NodeId node) const;
  // Where every name is a number, "123.0" finds "123" too.
  std::optional<NodeId> find(std::string_view name) const;
  // The first name, when the nodes are numbered.
  std::optional<std::uint32_t> first_number() const { return names_.empty() ? first_number_ : std::nullopt; }
  // What tells names apart: two with the same key are the same.
  std::string_view key_of(std::string_view name) const {
    return all_numbers_ ? as_number(name).value_or(name) : name;
  }
  std::size_t bytes() const;

  // Comes before adding that many names.
  void make_room(std::size_t count);
  // Names one more node. `find` must not know the name. Numbered nodes stay so if it is the next number.
  void add(const std::string& name);

 private:
  std::optional<NodeId> find_numbered(std::string_view key) const;
  std::size_t slot_for(std::string_view key) const;
  void enter(NodeId node);
  void fill_table();

  std::size_t numbered_ = 0;  // how many of the first nodes are called by consecutive numbers
  std::optional<std::uint32_t> first_number_;
  bool all_numbers_ = true;
  std::vector<std::string> names_;  // of the rest
  std::vector<NodeId> table_;       // of the rest: open addressing, by the hash of the key
};

}  // namespace astar
