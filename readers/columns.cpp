#include "readers/columns.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "readers/text.h"
#include "solver/fail.h"

namespace astar::formats {

std::string Columns::key_of(std::string_view name) {
  std::string key;
  for (const char c : name.substr(0, name.find_first_of("([", 1))) {
    if (is_letter(c) || is_digit(c) || (c & 0x80) != 0) key += to_lower(c);
  }
  return key;
}

void Columns::add(std::string_view name) {
  names_.emplace_back(name);
  keys_.push_back(key_of(name));
}

std::optional<std::size_t> Columns::find(std::initializer_list<std::string_view> keys) const {
  for (const std::string_view key : keys) {
    const auto found = std::ranges::find(keys_, key);
    if (found == keys_.end()) continue;
    if (std::find(found + 1, keys_.end(), key) != keys_.end())
      reject("two columns are called {}", excerpt(key));
    return found - keys_.begin();
  }
  return std::nullopt;
}

std::optional<std::size_t> Columns::find_named(std::string_view name) const {
  const auto exact = std::ranges::find(names_, name);
  return exact != names_.end() ? exact - names_.begin() : find({key_of(name)});
}

std::optional<ColumnPair> Columns::find_point(std::initializer_list<std::string_view> prefixes) const {
  for (const std::string_view prefix : prefixes) {
    const auto x = find({std::string(prefix) + "x"});
    const auto y = find({std::string(prefix) + "y"});
    if (x && y) return ColumnPair{*x, *y};
  }
  return std::nullopt;
}

std::optional<std::array<ColumnPair, 2>> Columns::find_two_points() const {
  const auto x1 = find({"x1"});
  const auto y1 = find({"y1"});
  const auto x2 = find({"x2"});
  const auto y2 = find({"y2"});
  if (x1 && y1 && x2 && y2) return {{ColumnPair{*x1, *y1}, ColumnPair{*x2, *y2}}};
  return std::nullopt;
}

std::optional<ColumnPair> Columns::find_ends() const {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 14> kEnds = {{
      {"source", "target"},
      {"u", "v"},
      {"from", "to"},
      {"src", "dst"},
      {"src", "dest"},
      {"source", "destination"},
      {"source", "dest"},
      {"origin", "destination"},
      {"origin", "dest"},
      {"start", "goal"},
      {"start", "target"},
      {"start", "end"},
      {"tail", "head"},
      {"node1", "node2"},
  }};
  for (const auto& [from, to] : kEnds) {
    for (const char* suffix : {"", "id", "node", "nodeid", "nid"}) {
      const std::string from_key = std::string(from) + suffix;
      const std::string to_key = std::string(to) + suffix;
      if (std::ranges::count(keys_, from_key) == 0 || std::ranges::count(keys_, to_key) == 0) continue;
      return ColumnPair{find({from_key}).value_or(0), find({to_key}).value_or(0)};
    }
  }
  return std::nullopt;
}

std::string Columns::list(const std::vector<std::size_t>& columns) const {
  constexpr std::size_t kMostListed = 20;
  std::string text;
  for (std::size_t i = 0; i < std::min(columns.size(), kMostListed); ++i) {
    text += (i == 0 ? "" : ", ") + excerpt(names_[columns[i]]);
  }
  return columns.size() > kMostListed ? text + " and more" : text;
}

std::string Columns::list_all() const {
  std::vector<std::size_t> all(size());
  std::iota(all.begin(), all.end(), 0);
  return list(all);
}

}  // namespace astar::formats
