#pragma once

#include <cstdint>
#include <limits>

namespace astar {

// The budget that runs a search to its end.
inline constexpr std::uint64_t kUnlimited = std::numeric_limits<std::uint64_t>::max();

enum class Tracing : std::uint8_t { off, on };

enum class EventKind : std::uint32_t { opened, expanded };  // NOLINT(performance-enum-size): C reads it

// One step of a trace. Nodes are NodeIds, or the states of an implicit graph. The start is its own parent.
struct Event {
  std::uint64_t node;
  std::uint64_t parent;
  double g;  // the cost from the start
  double f;  // what the queue is ordered by: g + weight * h, or h alone for greedy
  EventKind kind;
};

struct Counters {
  std::uint64_t expanded = 0;
  std::uint64_t opened = 0;  // a node counts again each time that a cheaper way to it is found

  void operator+=(const Counters& more) {
    expanded += more.expanded;
    opened += more.opened;
  }
};

struct Progress {
  Counters counters;
  std::uint64_t open = 0;  // entries in the queue
  double bound = 0;        // the f that the search has got to
};

}  // namespace astar
