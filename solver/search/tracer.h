#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "solver/search/frontier.h"
#include "solver/search/progress.h"

namespace astar {

// Records a search as events. The loop expands a whole batch before it opens any successor, but a trace has
// each expansion just before the nodes that it opened, so expansions wait here for their turn.
template <class Space, class Target>
class Tracer {
 public:
  Tracer(const Space& space, const Target& target, std::vector<Event>& events)
      : space_(space), target_(target), events_(events) {}

  void begin(NodeId start) {
    parent_ = target_.identify(start);
    next_ = count_ = 0;
  }

  // Successors go by their places in the SuccessorBuffer.
  void expanded(Entry entry, std::size_t first_successor) {
    waiting_[count_++] = {{target_.identify(entry.node), target_.identify(space_.parent(entry.node)),
                           space_.cost_to(entry.node), entry.key, EventKind::expanded},
                          first_successor};
  }

  void opened(std::size_t successor, Entry entry, double g) {
    while (next_ < count_ && waiting_[next_].first_successor <= successor) record_expansion();
    events_.push_back({target_.identify(entry.node), parent_, g, entry.key, EventKind::opened});
  }

  void end_batch() {
    while (next_ < count_) record_expansion();
    next_ = count_ = 0;
  }

 private:
  struct Expansion {
    Event event;
    std::size_t first_successor;
  };

  void record_expansion() { parent_ = events_.emplace_back(waiting_[next_++].event).node; }

  const Space& space_;
  const Target& target_;
  std::vector<Event>& events_;
  std::array<Expansion, Frontier::kMaxBatch> waiting_;
  std::size_t next_ = 0;
  std::size_t count_ = 0;
  std::uint64_t parent_ = 0;
};

// An unwatched search has this in its place, which compiles to nothing.
struct NoTracer {
  NoTracer(const auto& /*space*/, const auto& /*target*/, const std::vector<Event>& /*events*/) {}
  static void begin(NodeId /*start*/) {}
  static void expanded(Entry /*entry*/, std::size_t /*first_successor*/) {}
  static void opened(std::size_t /*successor*/, Entry /*entry*/, double /*g*/) {}
  static void end_batch() {}
};

}  // namespace astar
