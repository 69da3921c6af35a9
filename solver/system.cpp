#include "solver/system.h"

#include <dlfcn.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <fstream>
#include <string>

namespace astar {
namespace {

namespace fs = std::filesystem;

constinit std::mutex fork_mutex;
constinit std::atomic<unsigned> forks = 0;

// A group is bound by its ancestors' limits too. In a container the group's own folder may be the mount
// itself. A file that is missing, or that says "max", sets no limit.
std::size_t lowest_limit(std::size_t bytes, const fs::path& mount, fs::path group, const char* file) {
  for (;; group = group.parent_path()) {
    if (std::size_t limit = 0; std::ifstream(mount / group / file) >> limit) bytes = std::min(bytes, limit);
    if (group.empty()) return bytes;
  }
}

}  // namespace

std::size_t usable_memory(const fs::path& root) {
  std::size_t bytes = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  // Each line is NUMBER:CONTROLLERS:GROUP, and cgroup v2 lists no controllers.
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string number, controllers, group; std::getline(groups, number, ':') &&
                                               std::getline(groups, controllers, ':') &&
                                               std::getline(groups, group);) {
    if (!controllers.empty() && controllers != "memory") continue;
    bytes = lowest_limit(bytes, root / "sys/fs/cgroup" / controllers, fs::path(group).relative_path(),
                         controllers.empty() ? "memory.max" : "memory.limit_in_bytes");
  }
  return bytes;
}

ZeroedPages::ZeroedPages(std::size_t bytes) {
  if (bytes == 0) return;
  void* pages =
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
  pages_ = {pages, Release{bytes}};
}

void prefer_huge_pages(void* memory, std::size_t bytes) {
  const std::size_t into_page = reinterpret_cast<std::uintptr_t>(memory) % getpagesize();
  madvise(static_cast<char*>(memory) - into_page, bytes + into_page, MADV_HUGEPAGE);
}

void ZeroedPages::Release::operator()(void* pages) const { munmap(pages, bytes); }

void ZeroedPages::clear() const {
  // Dropping the pages costs only as much as was touched, but is refused where memory is locked.
  if (madvise(data(), bytes(), MADV_DONTNEED) != 0) std::memset(data(), 0, bytes());
}

LoadedSymbol load_symbol(const fs::path& library, const char* name) {
  if (void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL))
    return {{handle, dlclose}, dlsym(handle, name)};
  std::string_view reason = dlerror();  // NOLINT(concurrency-mt-unsafe): the text is kept per thread
  if (const std::string own = library.string() + ": "; reason.starts_with(own))
    reason.remove_prefix(own.size());
  return {.failure = std::string(reason)};
}

std::unique_lock<std::mutex> delay_forks() {
  [[maybe_unused]] static const int registered =
      pthread_atfork([] { fork_mutex.lock(); }, [] { fork_mutex.unlock(); },
                     [] {
                       ++forks;
                       fork_mutex.unlock();
                     });
  return std::unique_lock(fork_mutex);
}

unsigned fork_depth() { return forks.load(std::memory_order_relaxed); }

}  // namespace astar
