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

enum Entrance : std::uint8_t {
  kOutside,
  kLoading,
  kOpenMap,
  kCloseMap,
  kBeginSearch,
  kEstimate,
  kEndSearch,
  kEntrances
};
constexpr std::array<const char*, kEntrances> kEntranceNames = {
    "", "its initialisers", "open_map", "close_map", "begin_search", "estimate", "end_search"};

// Where one thread is. It costs a call two plain stores, and reads no clock.
class Whereabouts {
 public:
  Whereabouts() {
    const std::scoped_lock lock(mutex);
    all.insert(this);
  }
  Whereabouts(const Whereabouts&) = delete;
  Whereabouts& operator=(const Whereabouts&) = delete;
  ~Whereabouts() {
    const std::scoped_lock lock(mutex);
    all.erase(this);
  }

  void enter(Entrance entrance) { mark_.store((++entries_ << 8U) | entrance, std::memory_order_relaxed); }
  void leave() { mark_.store(kOutside, std::memory_order_relaxed); }

  // For the watching thread: the entrance, and for how long the thread has been seen in this one call.
  std::pair<Entrance, std::chrono::milliseconds> observe(std::chrono::milliseconds interval) {
    const std::uint64_t mark = mark_.load(std::memory_order_relaxed);
    stay_ = mark != kOutside && mark == seen_ ? stay_ + interval : std::chrono::milliseconds();
    seen_ = mark;
    return {static_cast<Entrance>(mark & 0xFFU), stay_};
  }

  // The set is never destroyed, since a plugin may call exit while other threads run.
  static inline std::mutex mutex;
  static inline std::set<Whereabouts*>& all = *new std::set<Whereabouts*>;

 private:
  std::uint64_t entries_ = 0;
  std::atomic<std::uint64_t> mark_ = kOutside;
  std::uint64_t seen_ = kOutside;
  std::chrono::milliseconds stay_{};
};

// A plain pointer spares each estimate the check that a thread_local with a constructor needs.
constinit thread_local Whereabouts* known_whereabouts = nullptr;

[[gnu::noinline]] Whereabouts& first_whereabouts() {
  thread_local Whereabouts whereabouts;
  return *(known_whereabouts = &whereabouts);
}

class Visit {
 public:
  explicit Visit(Entrance entrance)
      : whereabouts_(known_whereabouts != nullptr ? *known_whereabouts : first_whereabouts()) {
    whereabouts_.enter(entrance);
  }
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;
  ~Visit() { whereabouts_.leave(); }

 private:
  Whereabouts& whereabouts_;
};

astar_plugin_descriptor real_functions;
astar_plugin_descriptor marking_functions;

// An exception that leaves the plugin ends the worker, like any other crash.
template <auto Function, Entrance kEntrance, class Returned, class... Arguments>
Returned marked(Arguments... arguments) noexcept {
  const Visit visit(kEntrance);
  return (real_functions.*Function)(arguments...);
}

template <auto Function, Entrance kEntrance>
void mark_function() {
  if (real_functions.*Function != nullptr) marking_functions.*Function = marked<Function, kEntrance>;
}

}  // namespace

std::shared_ptr<const Plugin> load_watched(int descriptor, const std::filesystem::path& file) {
  const Visit visit(kLoading);
  const std::shared_ptr<const Plugin> plugin = load_copy(descriptor, file);
  marking_functions = real_functions = plugin->descriptor();
  mark_function<&astar_plugin_descriptor::open_map, kOpenMap>();
  mark_function<&astar_plugin_descriptor::close_map, kCloseMap>();
  mark_function<&astar_plugin_descriptor::begin_search, kBeginSearch>();
  mark_function<&astar_plugin_descriptor::estimate, kEstimate>();
  mark_function<&astar_plugin_descriptor::end_search, kEndSearch>();
  return std::make_shared<const Plugin>(plugin->called_through(marking_functions));
}

std::optional<std::string> find_hang(std::chrono::milliseconds interval, const Limits& limits) {
  const std::scoped_lock lock(Whereabouts::mutex);
  for (Whereabouts* thread : Whereabouts::all) {
    const auto [entrance, stay] = thread->observe(interval);
    const std::chrono::duration<double> limit =
        entrance == kOpenMap ? limits.plugin_setup : limits.plugin_call;
    if (stay > limit)
      return fmt::format("hung in {} for over {:g} s", kEntranceNames.at(entrance), limit.count());
  }
  return std::nullopt;
}

}  // namespace astar::daemon
