#include "solver/index/separator.h"

#include <algorithm>
#include <array>
#include <utility>

namespace astar::indexing {
namespace {

// The share of the vertices that each end of a line begins with, and that it grows by.
constexpr double kFirstShare = 0.25;
constexpr double kGrowth = 0.1;
// A cut with this share on its smaller side is even enough.
constexpr double kBalanced = 0.42;
// Each line joins two of four poles. Below `kFewVertices`, the first two lines do as well as all.
constexpr std::array<std::pair<int, int>, 4> kLines = {{{0, 1}, {2, 3}, {2, 0}, {1, 3}}};
constexpr Vertex kFewVertices = 200;

struct Cut {
  std::vector<Vertex> vertices;
  double rating = kInfinity;  // lower is better
};

double rating_of(std::size_t cut, std::size_t one_side, std::size_t other_side) {
  return static_cast<double>(cut) / (static_cast<double>(one_side) * static_cast<double>(other_side));
}

// The most paths that share no vertex, from the first vertices of a graph to its last ones.
class DisjointPaths {
 public:
  // Each vertex lists its neighbours from the highest down, so a depth-first search heads for the sinks.
  explicit DisjointPaths(const Adjacency& graph)
      : graph_(graph), before_(graph.size(), kNone), entered_(graph.size()), left_(graph.size()) {}

  std::size_t count() const { return count_; }

  // Adds paths from vertices below `sources` to those from `sinks` up, and returns whether it found any.
  // The searches share their marks, so together they visit each vertex once.
  bool augment(Vertex sources, Vertex sinks) {
    ++round_;
    const std::size_t before = count_;
    for (Vertex source = sources; source-- > 0;) {
      if (before_[source] == kNone && graph_[source].front() < sources) {
        left_[source] = round_;
      } else {
        count_ += static_cast<std::size_t>(search_from(source, sources, sinks));
      }
      entered_[source] = round_;
    }
    return count_ > before;
  }

  // Once no path can be added, the smallest cut is the vertices that a search can enter but not leave.
  bool is_in_cut(Vertex vertex) const { return entered_[vertex] == round_ && left_[vertex] != round_; }
  std::size_t before_cut() const { return std::ranges::count(left_, round_); }

 private:
  static constexpr Vertex kFromSource = kNone - 1;

  struct Frame {
    Vertex entered;
    Vertex left;
    std::uint32_t next;  // among the neighbours of `left`; one more turns back along its own path
  };

  // A search that enters a used vertex takes over the rest of its path, and goes on from the vertex before.
  bool search_from(Vertex source, Vertex sources, Vertex sinks) {
    stack_.clear();
    for (Vertex vertex = source; vertex != kNone; vertex = next_to_enter(sources)) {
      entered_[vertex] = round_;
      const Vertex left = before_[vertex] == kNone ? vertex : before_[vertex];
      if (left == kFromSource) continue;
      left_[left] = round_;
      stack_.push_back({vertex, left, 0});
      if (left < sinks) continue;
      for (Vertex from = kFromSource; const Frame& frame : stack_) {
        before_[frame.entered] = from == frame.entered ? kNone : from;
        from = frame.left;
      }
      return true;
    }
    return false;
  }

  Vertex next_to_enter(Vertex sources) {
    for (; !stack_.empty(); stack_.pop_back()) {
      Frame& frame = stack_.back();
      const std::span<const Vertex> neighbours = graph_[frame.left];
      for (std::uint32_t i = frame.next; i <= neighbours.size(); ++i) {
        const Vertex vertex = i < neighbours.size() ? neighbours[i] : frame.left;
        if (entered_[vertex] == round_ || vertex < sources) continue;
        frame.next = i + 1;
        return vertex;
      }
    }
    return kNone;
  }

  const Adjacency& graph_;
  std::vector<Vertex> before_;  // on the vertex's path, if it has one
  std::vector<std::uint32_t> entered_;
  std::vector<std::uint32_t> left_;
  std::uint32_t round_ = 0;
  std::size_t count_ = 0;
  std::vector<Frame> stack_;
};

void cut_line(const Adjacency& graph, std::span<const Vertex> line, std::size_t most, Cut& best,
              const Checkpoint& checkpoint) {
  const Vertex size = graph.size();
  std::vector<Vertex> place(size);
  for (Vertex i = 0; i < size; ++i) place[line[i]] = i;
  const Adjacency in_line(size, [&](auto add) {
    for (Vertex i = size; i-- > 0;) {
      for (const Vertex neighbour : graph[line[i]]) add(place[neighbour], i);
    }
  });

  const auto share = [size](double fraction) { return static_cast<Vertex>(size * fraction) + 1; };
  DisjointPaths paths(in_line);
  for (Vertex sources = share(kFirstShare), sinks = size - sources; sources < sinks;) {
    while (paths.augment(sources, sinks)) {
      if (paths.count() > most || rating_of(paths.count(), size / 2, size / 2) >= best.rating) return;
      checkpoint();
    }
    const std::size_t before = paths.before_cut();
    const std::size_t after = size - before - paths.count();
    if (const double rating = rating_of(paths.count(), before, after); rating < best.rating) {
      best = {{}, rating};
      for (Vertex i = 0; i < size; ++i) {
        if (paths.is_in_cut(i)) best.vertices.push_back(line[i]);
      }
    }
    if (std::min(before, after) >= share(kBalanced)) return;
    if (before < after) {
      sources += share(kGrowth);
    } else {
      sinks -= std::min(sinks, share(kGrowth));
    }
  }
}

// Each vertex's number of steps from a start.
std::vector<Vertex> steps_from(const Adjacency& graph, Vertex start) {
  std::vector<Vertex> steps(graph.size(), kNone);
  std::vector<Vertex> queue(graph.size() + 1);
  queue[0] = start;
  steps[start] = 0;
  for (std::size_t next = 0, end = 1; next < end; ++next) {
    const Vertex further = steps[queue[next]] + 1;
    for (const Vertex neighbour : graph[queue[next]]) {
      queue[end] = neighbour;
      end += static_cast<std::size_t>(steps[neighbour] == kNone);
      steps[neighbour] = std::min(steps[neighbour], further);
    }
  }
  return steps;
}

// The vertices in order of how much nearer they are to one pole than to another.
std::vector<Vertex> line_between(std::span<const Vertex> from_first, std::span<const Vertex> from_last) {
  const Vertex apart = from_last[std::ranges::min_element(from_first) - from_first.begin()];
  const Adjacency by_key((2 * apart) + 1, [&](auto add) {
    for (Vertex vertex = 0; vertex < from_first.size(); ++vertex)
      add(apart + from_first[vertex] - from_last[vertex], vertex);
  });
  return {by_key[0].data(), by_key[0].data() + from_first.size()};
}

}  // namespace

std::vector<Vertex> find_separator(const Adjacency& graph, std::size_t most, const Checkpoint& checkpoint) {
  std::vector<std::vector<Vertex>> from_pole;
  std::vector<Vertex> from_nearest = steps_from(graph, 0);
  Cut best;
  for (const auto& [first, last] : std::span(kLines).first(graph.size() < kFewVertices ? 2 : kLines.size())) {
    while (std::ssize(from_pole) <= std::max(first, last)) {
      const auto farthest = std::ranges::max_element(from_nearest) - from_nearest.begin();
      const std::vector<Vertex>& steps =
          from_pole.emplace_back(steps_from(graph, static_cast<Vertex>(farthest)));
      for (Vertex vertex = 0; vertex < graph.size(); ++vertex)
        from_nearest[vertex] =
            from_pole.size() == 1 ? steps[vertex] : std::min(from_nearest[vertex], steps[vertex]);
    }
    cut_line(graph, line_between(from_pole[first], from_pole[last]), most, best, checkpoint);
  }
  return std::move(best.vertices);
}

}  // namespace astar::indexing
