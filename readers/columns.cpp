#include "readers/columns.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "readers/edge_rows.h"
#include "readers/text.h"
#include "solver/fail.h"

namespace astar::formats {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 14> kEnds = {{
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

// As in "station", "stop_id" and "name". Times and positions also come in pairs, so not every word will do.
bool describes_a_node(std::string_view key) {
  for (const std::string_view suffix : {"id", "name", "code"}) {
    if (key == suffix) return true;
    if (key.ends_with(suffix)) key.remove_suffix(suffix.size());
  }
  return is_among(key, "node vertex station stop city town airport junction intersection zone");
}

}  // namespace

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

std::optional<ColumnPair> Columns::find_degrees() const {
  const auto longitude = find({"longitude", "lon", "lng", "long"});
  const auto latitude = find({"latitude", "lat"});
  if (!longitude || !latitude) return std::nullopt;
  return ColumnPair{*longitude, *latitude};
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
  const auto plain = find_plain_ends();
  return plain ? plain : find_described_ends();
}

std::optional<ColumnPair> Columns::find_described_ends() const {
  // A number shows that the row is an edge or a title, and no header.
  if (std::ranges::any_of(keys_, [](const std::string& key) { return to_number(key).has_value(); }))
    return std::nullopt;
  const auto find_marked = [&](std::string_view tail, std::string_view head) -> std::optional<ColumnPair> {
    for (std::size_t i = 0; i < size(); ++i) {
      const std::string_view key = keys_[i];
      std::optional<std::size_t> other;
      if (key.starts_with(tail) && describes_a_node(key.substr(tail.size()))) {
        other = find({std::string(head).append(key.substr(tail.size()))});
      } else if (key.ends_with(tail) && describes_a_node(key.substr(0, key.size() - tail.size()))) {
        other = find({std::string(key.substr(0, key.size() - tail.size())).append(head)});
      }
      if (other) return ColumnPair{find({key}).value_or(i), *other};
    }
    return std::nullopt;
  };
  for (const auto& [tail, head] : kEnds) {
    if (const auto ends = find_marked(tail, head)) return ends;
  }
  // "CityA" and "CityB" may as well be the ends of a first edge, so only a weight's name proves a header.
  if (std::ranges::none_of(keys_, names_a_weight)) return std::nullopt;
  for (const auto& [tail, head] : {std::pair{"1", "2"}, {"a", "b"}, {"f", "t"}}) {
    if (const auto ends = find_marked(tail, head)) return ends;
  }
  return std::nullopt;
}

std::optional<ColumnPair> Columns::find_plain_ends() const {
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
