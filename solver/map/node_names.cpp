#include "solver/map/node_names.h"

#include <algorithm>
#include <bit>
#include <charconv>

#include "solver/fail.h"

namespace astar {
namespace {

void check_node_count(std::int64_t count) {
  if (count < 1) reject("the graph is empty: it has no nodes");
  if (count > kMaxGraphNodes) {
    fail(Fault::over_limit, "a graph of {} nodes is past the limit of {}", count, kMaxGraphNodes);
  }
}

bool is_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
}

}  // namespace

NodeNames NodeNames::numbered(std::int64_t count, std::uint32_t first) {
  check_node_count(count);
  NodeNames result;
  result.count_ = count;
  result.first_number_ = first;
  return result;
}

NodeNames NodeNames::listed(std::vector<std::string> names) {
  check_node_count(std::ssize(names));
  NodeNames result;
  result.count_ = names.size();
  result.all_numbers_ =
      std::ranges::all_of(names, [](const auto& name) { return as_number(name).has_value(); });
  result.names_ = std::move(names);
  result.table_.assign(std::bit_ceil(2 * result.count_), kNoNode);
  for (NodeId node = 0; node < result.count_; ++node) {
    NodeId& entry = result.table_[result.slot_for(result.key(node))];
    if (entry != kNoNode) reject("two nodes are called '{:.80}'", result.names_[node]);
    entry = node;
  }
  return result;
}

std::optional<std::string_view> NodeNames::as_number(std::string_view name) {
  const std::size_t point = name.find('.');
  const std::string_view whole = name.substr(0, point);
  if (!is_digits(whole.substr(whole.starts_with('-') ? 1 : 0))) return std::nullopt;
  if (point == std::string_view::npos) return name;
  const std::string_view fraction = name.substr(point + 1);
  if (!is_digits(fraction)) return std::nullopt;
  // "1.1" and "1.10" stay apart: as names they are more likely sections than equal numbers.
  return fraction.find_first_not_of('0') == std::string_view::npos ? whole : name;
}

std::string NodeNames::name(NodeId node) const {
  return first_number_ ? std::to_string(std::uint64_t{*first_number_} + node) : names_[node];
}

std::optional<NodeId> NodeNames::find(std::string_view name) const {
  if (all_numbers_) name = as_number(name).value_or(name);
  if (!first_number_) {
    const NodeId node = table_[slot_for(name)];
    return node == kNoNode ? std::nullopt : std::optional(node);
  }
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
  if (error != std::errc() || end != name.data() + name.size() || number - *first_number_ >= count_) {
    return std::nullopt;
  }
  return static_cast<NodeId>(number - *first_number_);
}

std::size_t NodeNames::bytes() const {
  return (names_.size() * sizeof(std::string)) + (table_.size() * sizeof(NodeId));
}

std::string_view NodeNames::key(NodeId node) const {
  const std::string_view name = names_[node];
  return all_numbers_ ? as_number(name).value_or(name) : name;
}

std::size_t NodeNames::slot_for(std::string_view key) const {
  const std::size_t mask = table_.size() - 1;
  std::size_t slot = std::hash<std::string_view>()(key) & mask;
  while (table_[slot] != kNoNode && this->key(table_[slot]) != key) slot = (slot + 1) & mask;
  return slot;
}

}  // namespace astar
