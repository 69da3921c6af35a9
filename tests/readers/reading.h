#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <zlib.h>

#include <array>
#include <string>
#include <string_view>

#include "readers/read_map.h"
#include "solver/error.h"
#include "tests/solver/kinds.h"

// Short ways to read a map from text, and to spell what came of it.
namespace astar::readers_test {

// Rows of costs, such as "1 inf/2 1".
inline std::string spell(const Grid& grid) {
  std::string text;
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x)
      text += fmt::format("{}{}", x > 0 ? " " : "", grid.cost(cell_at(x, y)));
    if (y + 1 < grid.height()) text += '/';
  }
  return text;
}

// Arcs in order, then any positions: "A>B:2 | planar A@0,0 B@1,0".
inline std::string spell(const Graph& graph) {
  std::string text;
  for (ArcId id = 0; id < graph.arc_count(); ++id) {
    const Arc arc = graph.arc(id);
    text += fmt::format("{}{}>{}:{}", id > 0 ? " " : "", graph.names().name(arc.tail),
                        graph.names().name(arc.head), arc.weight);
  }
  if (graph.coordinates() == Coordinates::none) return text;
  text += graph.coordinates() == Coordinates::planar ? " | planar" : " | geographic";
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    text +=
        fmt::format(" {}@{},{}", graph.names().name(node), graph.points()[node].x, graph.points()[node].y);
  }
  return text;
}

inline WorldFrame frame_or_default(const Map& map) {
  return map.frame() != nullptr ? *map.frame() : WorldFrame{};
}

inline std::string spell(const Map& map) {
  return map.as<Grid>() != nullptr ? spell(as<Grid>(map)) : spell(as<Graph>(map));
}

// What `action` returns, or the message that it throws.
template <class Action>
std::string outcome_of(Action action) {
  try {
    return action();
  } catch (const Error& error) {
    return error.what();
  }
}

// Reads a map called "m", beside a file called "second".
inline std::string read(std::string_view bytes, const LoadOptions& options = {},
                        std::string_view second = "") {
  return outcome_of([&] {
    return spell(parse_map(std::array{NamedBytes{"m", bytes}, NamedBytes{"second", second}}, options));
  });
}

// Matches a message that starts with the place, such as "m, line 2", and holds the words.
inline testing::Matcher<std::string> fails_at(const std::string& place, const std::string& words) {
  return testing::AllOf(testing::StartsWith(place + ": "), testing::HasSubstr(words));
}

inline std::string deflated(std::string bytes, int window_bits) {
  z_stream stream{};
  deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, window_bits, 8, Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_in = bytes.size();
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = packed.size();
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

inline std::string gzipped(const std::string& bytes) { return deflated(bytes, MAX_WBITS + 16); }

inline std::string little_endian(std::uint64_t value, int size) {
  std::string bytes;
  for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i));
  return bytes;
}

inline std::string repeated(std::string_view text, std::size_t times) {
  std::string result;
  for (std::size_t i = 0; i < times; ++i) result += text;
  return result;
}

}  // namespace astar::readers_test
