#include "solver/heuristic/opened_plugin.h"

#include <exception>
#include <utility>

#include "solver/fail.h"

namespace astar {
namespace {

astar_plugin_map view_of(const Grid& grid, Moves moves) {
  const auto width = static_cast<std::uint32_t>(grid.width());
  const auto height = static_cast<std::uint32_t>(grid.height());
  return {.kind = ASTAR_PLUGIN_GRID,
          .node_count = width * height,
          .width = width,
          .height = height,
          .has_diagonals = static_cast<std::uint32_t>(moves != Moves::four),
          .cost_per_length = grid.lowest_cost()};
}

astar_plugin_map view_of(const Graph& graph, Moves /*moves*/) {
  return {.kind = ASTAR_PLUGIN_GRAPH + static_cast<std::uint32_t>(graph.coordinates()),
          .node_count = static_cast<std::uint32_t>(graph.node_count()),
          .cost_per_length = graph.cost_per_length(),
          .points = graph.points().empty() ? nullptr : &graph.points().front().x,
          .unit_vectors = graph.unit_vectors().empty() ? nullptr : graph.unit_vectors().front().data()};
}

static_assert(ASTAR_PLUGIN_GRAPH + static_cast<int>(Coordinates::planar) == ASTAR_PLUGIN_PLANAR_GRAPH);
static_assert(ASTAR_PLUGIN_GRAPH + static_cast<int>(Coordinates::geographic) ==
              ASTAR_PLUGIN_GEOGRAPHIC_GRAPH);

// The open_map that this thread is in. On the plugin's own threads, and in its other functions, there is
// none.
struct Opening {
  explicit Opening(const Checkpoint& checkpoint) : checkpoint(checkpoint) {}
  Opening(const Opening&) = delete;
  Opening& operator=(const Opening&) = delete;
  ~Opening() { current = outer; }

  static inline thread_local Opening* current = nullptr;
  Opening* const outer = std::exchange(current, this);
  const Checkpoint& checkpoint;
  std::exception_ptr cancellation;  // kept here, since it must not unwind through the plugin
};

int is_cancelled(const astar_plugin_map* /*view*/) {
  Opening* opening = Opening::current;
  if (opening == nullptr || !opening->checkpoint) return 0;
  try {
    if (!opening->cancellation) opening->checkpoint();
  } catch (const std::exception&) {
    opening->cancellation = std::current_exception();
  }
  return opening->cancellation ? 1 : 0;
}

}  // namespace

OpenedPlugin::OpenedPlugin(std::shared_ptr<const Plugin> plugin, const Map& map, Moves moves,
                           const Checkpoint& checkpoint)
    : plugin_(std::move(plugin)),
      map_(map),
      moves_(moves),
      view_(std::visit([&](const auto& kind) { return view_of(kind, moves); }, map)) {
  view_.size = sizeof view_;
  view_.arcs = list_arcs;
  view_.host = this;
  view_.count_memory = [](const astar_plugin_map* view, std::size_t bytes) {
    static_cast<const OpenedPlugin*>(view->host)->bytes_ += bytes;
  };
  view_.cancelled = is_cancelled;
  const astar_plugin_descriptor& functions = plugin_->descriptor();
  std::uint32_t promise = ASTAR_PLUGIN_PROMISES_NOTHING;
  Opening opening(checkpoint);  // NOLINT(misc-const-correctness): is_cancelled writes to it
  const char* reason = functions.open_map(&view_, &promise, &state_);
  if (opening.cancellation) {
    if (reason == nullptr && functions.close_map != nullptr) functions.close_map(state_);
    std::rethrow_exception(opening.cancellation);
  }
  if (reason != nullptr)
    reject("heuristic '{}' cannot be used on this map: {:.200}", plugin_->name(), reason);
  // ADMISSIBLE | CONSISTENT is a natural way to say CONSISTENT. Any other number promises nothing.
  if (promise == (ASTAR_PLUGIN_ADMISSIBLE | ASTAR_PLUGIN_CONSISTENT)) promise = ASTAR_PLUGIN_CONSISTENT;
  if (promise <= ASTAR_PLUGIN_CONSISTENT) promise_ = static_cast<Promise>(promise);
}

OpenedPlugin::~OpenedPlugin() {
  if (const auto close = plugin_->descriptor().close_map) close(state_);
}

std::size_t OpenedPlugin::list_arcs(const astar_plugin_map* view, NodeId node, astar_plugin_arc* arcs,
                                    std::size_t capacity) {
  const auto& self = *static_cast<const OpenedPlugin*>(view->host);
  std::size_t count = 0;
  if (!has_node(self.map_, node)) return count;
  for_each_arc(self.map_, self.moves_, node, [&](NodeId head, double cost) {
    if (count < capacity) arcs[count] = {head, cost};
    ++count;
  });
  return count;
}

}  // namespace astar
