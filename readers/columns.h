#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace astar::formats {

struct ColumnPair {
  std::size_t first = 0;
  std::size_t second = 0;
};

// A table's column names. They are looked up by key, so that "Travel time (s)" and "travel_time" are alike.
class Columns {
 public:
  // In lower case, without punctuation, spaces or a unit in brackets.
  static std::string key_of(std::string_view name);

  void add(std::string_view name);

  std::size_t size() const { return names_.size(); }
  const std::string& name(std::size_t column) const { return names_[column]; }
  const std::string& key(std::size_t column) const { return keys_[column]; }

  // The column of the earliest key that has one. Throws if two columns have that key.
  std::optional<std::size_t> find(std::initializer_list<std::string_view> keys) const;
  // The column that a user means by this name: the one spelled just so, or else the one with its key.
  std::optional<std::size_t> find_named(std::string_view name) const;
  // The columns whose keys are `prefix` + "x" and `prefix` + "y".
  std::optional<ColumnPair> find_point(std::initializer_list<std::string_view> prefixes) const;
  // Longitude and latitude.
  std::optional<ColumnPair> find_degrees() const;
  // The columns x1 and y1, then x2 and y2.
  std::optional<std::array<ColumnPair, 2>> find_two_points() const;
  // The columns that say where an edge or a query starts and ends: source and target, from and to, u and v...
  std::optional<ColumnPair> find_plain_ends() const;
  // The same, or else two that say what a node is, as from_station and to_station or city1 and city2 do.
  std::optional<ColumnPair> find_ends() const;

  // Names in quotes, for a message.
  std::string list(const std::vector<std::size_t>& columns) const;
  std::string list_all() const;

 private:
  std::optional<ColumnPair> find_described_ends() const;

  std::vector<std::string> names_;
  std::vector<std::string> keys_;
};

}  // namespace astar::formats
