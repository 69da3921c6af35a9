#include "solver/map/node_names.h"

#include <algorithm>
#include <bit>
#include <charconv>

#include "solver/fail.h"
#include "solver/map/reserve_more.h"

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
  result.numbered_ = count;
  result.first_number_ = first;
  return result;
}

NodeNames NodeNames::listed(std::vector<std::string> names) {
  check_node_count(std::ssize(names));
  NodeNames result;
  result.all_numbers_ =
      std::ranges::all_of(names, [](const auto& name) { return as_number(name).has_value(); });
  result.names_ = std::move(names);
  result.make_room(0);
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
  return node < numbered_ ? std::to_string(std::uint64_t{first_number_.value_or(0)} + node)
                          : names_[node - numbered_];
}

std::optional<NodeId> NodeNames::find(std::string_view name) const {
  const std::string_view key = key_of(name);
  if (const std::optional<NodeId> node = find_numbered(key); node || names_.empty()) return node;
  const NodeId node = table_[slot_for(key)];
  return node == kNoNode ? std::nullopt : std::optional(node);
}

std::optional<NodeId> NodeNames::find_numbered(std::string_view key) const {
  // Beside other names, numbers are saved as names too, and "07" would then not find "7".
  if (!first_number_ || (!names_.empty() && key.size() > 1 && key[0] == '0')) return std::nullopt;
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(key.data(), key.data() + key.size(), number);
  if (error != std::errc() || end != key.data() + key.size() || number - *first_number_ >= numbered_) {
    return std::nullopt;
  }
  return static_cast<NodeId>(number - *first_number_);
}

std::size_t NodeNames::bytes() const {
  return (names_.size() * sizeof(std::string)) + (table_.size() * sizeof(NodeId));
}

void NodeNames::make_room(std::size_t count) {
  reserve_more(names_, count);
  const std::size_t slots = 2 * (names_.size() + count);
  if (slots <= table_.size()) return;
  table_.resize(std::bit_ceil(slots));
  fill_table();
}

void NodeNames::add(const std::string& name) {
  if (const auto first = first_number(); first && name == std::to_string(std::uint64_t{*first} + numbered_)) {
    ++numbered_;
    return;
  }
  names_.push_back(name);
  if (!all_numbers_ || as_number(name)) return enter(static_cast<NodeId>(size() - 1));
  all_numbers_ = false;  // which changes the keys
  fill_table();
}

std::size_t NodeNames::slot_for(std::string_view key) const {
  const std::size_t mask = table_.size() - 1;
  std::size_t slot = std::hash<std::string_view>()(key) & mask;
  while (table_[slot] != kNoNode && key_of(names_[table_[slot] - numbered_]) != key) slot = (slot + 1) & mask;
  return slot;
}

void NodeNames::enter(NodeId node) {
  const std::string& name = names_[node - numbered_];
  NodeId& entry = table_[slot_for(key_of(name))];
  if (entry != kNoNode) reject("two nodes are called '{:.80}'", name);
  entry = node;
}

void NodeNames::fill_table() {
  std::ranges::fill(table_, kNoNode);
  for (auto node = static_cast<NodeId>(numbered_); node < size(); ++node) enter(node);
}

}  // namespace astar
