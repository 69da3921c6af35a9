#include "solver/heuristic/opened_plugin.h"

#include <exception>
#include <utility>

#include "solver/fail.h"

namespace astar {
namespace {

// The open_map or still_holds that this thread is in. On the plugin's own threads, and in its other
// functions, there is none.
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

// A plugin is never shown a kind that came after it. Nodes that are numbered without gaps make a true graph.
astar_plugin_map description_for(const Plugin& plugin, const Map& map, Moves moves) {
  const astar_plugin_map full = map.describe_to_plugins(moves);
  if (full.kind <= ASTAR_PLUGIN_GEOGRAPHIC_GRAPH || ((plugin.descriptor().knows >> full.kind) & 1U) != 0)
    return full;
  if (astar_plugin_is_flat_grid(&full) == 0)
    return {.kind = ASTAR_PLUGIN_GRAPH, .node_count = full.node_count};
  reject("heuristic '{}' cannot be used on this map: it does not say that it knows a {}", plugin.name(),
         map.kind_name());
}

}  // namespace

PluginState::~PluginState() {
  if (is_open && plugin->descriptor().close_map != nullptr) plugin->descriptor().close_map(data);
}

OpenedPlugin::OpenedPlugin(std::shared_ptr<const PluginState> state, const Map& map, Moves moves)
    : map_(map), moves_(moves), state_(std::move(state)) {
  view_ = description_for(plugin(), map, moves);
  view_.size = sizeof view_;
  view_.arcs = list_arcs;
  view_.host = this;
  view_.count_memory = [](const astar_plugin_map* view, std::size_t bytes) {
    static_cast<const OpenedPlugin*>(view->host)->counted_bytes_ += bytes;
  };
  view_.cancelled = is_cancelled;
}

OpenedPlugin::OpenedPlugin(std::shared_ptr<const Plugin> plugin, const Map& map, Moves moves,
                           const Checkpoint& checkpoint)
    : OpenedPlugin(std::make_shared<PluginState>(std::move(plugin)), map, moves) {
  const auto state = std::const_pointer_cast<PluginState>(state_);
  std::uint32_t promise = ASTAR_PLUGIN_PROMISES_NOTHING;
  Opening opening(checkpoint);  // NOLINT(misc-const-correctness): is_cancelled writes to it
  const char* reason = state->plugin->descriptor().open_map(&view_, &promise, &state->data);
  state->is_open = reason == nullptr;
  state->bytes = counted_bytes_;
  if (opening.cancellation) std::rethrow_exception(opening.cancellation);
  if (reason != nullptr)
    reject("heuristic '{}' cannot be used on this map: {:.200}", state->plugin->name(), reason);
  // ADMISSIBLE | CONSISTENT is a natural way to say CONSISTENT. Any other number promises nothing.
  if (promise == (ASTAR_PLUGIN_ADMISSIBLE | ASTAR_PLUGIN_CONSISTENT)) promise = ASTAR_PLUGIN_CONSISTENT;
  if (promise <= ASTAR_PLUGIN_CONSISTENT) state->promise = static_cast<Promise>(promise);
}

bool OpenedPlugin::still_holds(const std::optional<std::vector<NodeId>>& changed,
                               const Checkpoint& checkpoint) const {
  const NodeId* nodes = nullptr;
  if (changed) nodes = changed->empty() ? &kNoNode : changed->data();  // null would mean all
  Opening opening(checkpoint);  // NOLINT(misc-const-correctness): is_cancelled writes to it
  const int holds =
      plugin().descriptor().still_holds(&view_, state_->data, nodes, changed ? changed->size() : 0);
  if (opening.cancellation) std::rethrow_exception(opening.cancellation);
  return holds != 0;
}

std::size_t OpenedPlugin::list_arcs(const astar_plugin_map* view, NodeId node, astar_plugin_arc* arcs,
                                    std::size_t capacity) {
  const auto& self = *static_cast<const OpenedPlugin*>(view->host);
  std::size_t count = 0;
  if (!self.map_.has_node(node)) return count;
  const auto write = [&](NodeId head, double cost) {
    if (count < capacity) arcs[count] = {head, cost};
    ++count;
  };
  self.map_.for_each_step(node, self.moves_, std::cref(write));
  return count;
}

}  // namespace astar
