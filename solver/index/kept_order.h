#pragma once

// Most of a build goes into the order, so that is what outlives an index. It is small, and holds under any
// weights. Costs are always worked out from the map, so nothing that is kept can make an answer wrong.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "solver/index/nested_dissection.h"

namespace astar::indexing {

std::string pack_order(const Order& order, const Network& network);
// Gives nothing for bytes that are damaged, from another release, or for a network with other links.
std::optional<Order> unpack_order(std::string_view bytes, const Network& network);

// Goes into a build with the order of an earlier one, if any, and comes out with its own.
struct KeptOrder {
  enum class Haste : std::uint8_t {
    none,
    if_it_fits,  // then leave out the tables that only make a still map quicker
    or_cancel,   // likewise, and if it does not fit, throw Fault::cancelled
  };

  std::string bytes;
  Haste haste = Haste::none;
  bool left_out_tables = false;
};

}  // namespace astar::indexing
