#include "daemon/plugins/hang_watch.h"

#include <fmt/core.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <set>

#include "daemon/plugins/library_copy.h"

namespace astar::daemon {
namespace {

enum EntryPoint : std::uint8_t {
  kOutside,
  kLoading,
  kOpenMap,
  kCloseMap,
  kBeginSearch,
  kEstimate,
  kEndSearch,
  kStillHolds,
  kEntryPoints
};
constexpr std::array<const char*, kEntryPoints> kEntryPointNames = {
    "", "its initialisers", "open_map", "close_map", "begin_search", "estimate", "end_search", "still_holds"};

// Which of the plugin's functions one thread is in. Recording a call takes two plain stores and reads no
// clock.
class ThreadState {
 public:
  ThreadState() {
    const std::scoped_lock lock(mutex);
    all.insert(this);
  }
  ThreadState(const ThreadState&) = delete;
  ThreadState& operator=(const ThreadState&) = delete;
  ~ThreadState() {
    const std::scoped_lock lock(mutex);
    all.erase(this);
  }

  void enter(EntryPoint entry_point) {
    mark_.store((++entries_ << 8U) | entry_point, std::memory_order_relaxed);
  }
  void leave() { mark_.store(kOutside, std::memory_order_relaxed); }

  // For the watching thread: the entry point, and for how long the thread has been seen in this one call.
  std::pair<EntryPoint, std::chrono::milliseconds> observe(std::chrono::milliseconds interval) {
    const std::uint64_t mark = mark_.load(std::memory_order_relaxed);
    elapsed_ = mark != kOutside && mark == seen_ ? elapsed_ + interval : std::chrono::milliseconds();
    seen_ = mark;
    return {static_cast<EntryPoint>(mark & 0xFFU), elapsed_};
  }

  // The set is never destroyed, since a plugin may call exit while other threads run.
  static inline std::mutex mutex;
  static inline std::set<ThreadState*>& all = *new std::set<ThreadState*>;

 private:
  std::uint64_t entries_ = 0;
  std::atomic<std::uint64_t> mark_ = kOutside;
  std::uint64_t seen_ = kOutside;
  std::chrono::milliseconds elapsed_{};
};

// A plain pointer spares each estimate the check that a thread_local with a constructor needs.
constinit thread_local ThreadState* this_thread_state = nullptr;

[[gnu::noinline]] ThreadState& register_thread() {
  thread_local ThreadState state;
  return *(this_thread_state = &state);
}

class PluginCall {
 public:
  explicit PluginCall(EntryPoint entry_point)
      : state_(this_thread_state != nullptr ? *this_thread_state : register_thread()) {
    state_.enter(entry_point);
  }
  PluginCall(const PluginCall&) = delete;
  PluginCall& operator=(const PluginCall&) = delete;
  ~PluginCall() { state_.leave(); }

 private:
  ThreadState& state_;
};

astar_plugin_descriptor real_functions;
astar_plugin_descriptor marking_functions;

// An exception that leaves the plugin ends the worker, like any other crash.
template <auto Function, EntryPoint kEntryPoint, class Returned, class... Arguments>
Returned marked(Arguments... arguments) noexcept {
  const PluginCall call(kEntryPoint);
  return (real_functions.*Function)(arguments...);
}

template <auto Function, EntryPoint kEntryPoint>
void mark_function() {
  if (real_functions.*Function != nullptr) marking_functions.*Function = marked<Function, kEntryPoint>;
}

}  // namespace

std::shared_ptr<const Plugin> load_watched(int descriptor, const std::filesystem::path& file) {
  const PluginCall call(kLoading);
  const std::shared_ptr<const Plugin> plugin = load_copy(descriptor, file);
  marking_functions = real_functions = plugin->descriptor();
  mark_function<&astar_plugin_descriptor::open_map, kOpenMap>();
  mark_function<&astar_plugin_descriptor::close_map, kCloseMap>();
  mark_function<&astar_plugin_descriptor::begin_search, kBeginSearch>();
  mark_function<&astar_plugin_descriptor::estimate, kEstimate>();
  mark_function<&astar_plugin_descriptor::end_search, kEndSearch>();
  mark_function<&astar_plugin_descriptor::still_holds, kStillHolds>();
  return std::make_shared<const Plugin>(plugin->called_through(marking_functions));
}

std::optional<std::string> find_hang(std::chrono::milliseconds interval, const Limits& limits) {
  const std::scoped_lock lock(ThreadState::mutex);
  for (ThreadState* thread : ThreadState::all) {
    const auto [entry_point, elapsed] = thread->observe(interval);
    const std::chrono::duration<double> limit =
        entry_point == kOpenMap || entry_point == kStillHolds ? limits.plugin_setup : limits.plugin_call;
    if (elapsed > limit)
      return fmt::format("hung in {} for over {:g} s", kEntryPointNames.at(entry_point), limit.count());
  }
  return std::nullopt;
}

}  // namespace astar::daemon
