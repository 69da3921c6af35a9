#pragma once

// An enum's wire form is a table of the solver's values, in order of their numbers on the wire.

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include "astar/v1/result.pb.h"
#include "solver/fail.h"
#include "solver/query/result.h"

namespace astar::wire {

template <class Wire, class Value, std::size_t Size, class Key>
Wire number_of(const std::array<Value, Size>& table, const Key& value) {
  return static_cast<Wire>(std::find(table.begin(), table.end(), value) - table.begin());
}

// Protobuf parses numbers that an enum does not list.
template <class Value, std::size_t Size>
Value value_of(const std::array<Value, Size>& table, int number, std::string_view field) {
  if (static_cast<std::size_t>(number) >= Size) reject("'{}' has the unknown value {}", field, number);
  return table[number];
}

inline constexpr std::array<std::optional<Outcome>, v1::Outcome_ARRAYSIZE> kOutcomes = {
    std::nullopt,           Outcome::found,        Outcome::partial,      Outcome::unreachable,
    Outcome::start_blocked, Outcome::goal_blocked, Outcome::limit_reached};

}  // namespace astar::wire
