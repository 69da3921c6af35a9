#include "solver/system.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#else
#include <dlfcn.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstring>
#include <fstream>
#include <new>
#include <string>
#include <system_error>

namespace astar {
namespace {

namespace fs = std::filesystem;

std::mutex fork_mutex;
constinit std::atomic<unsigned> forks = 0;

}  // namespace

unsigned fork_depth() { return forks.load(std::memory_order_relaxed); }

#ifdef _WIN32

std::size_t usable_memory(const fs::path& /*root*/) {
  MEMORYSTATUSEX status{.dwLength = sizeof(MEMORYSTATUSEX)};
  GlobalMemoryStatusEx(&status);
  return status.ullTotalPhys;
}

ZeroedPages::ZeroedPages(std::size_t bytes) {
  if (bytes == 0) return;
  pages_ = {VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE), Release{bytes}};
  if (!pages_) throw std::bad_alloc();
}

void ZeroedPages::Release::operator()(void* pages) const { VirtualFree(pages, 0, MEM_RELEASE); }

void ZeroedPages::clear() const {
  if (!pages_) return;
  VirtualFree(data(), bytes(), MEM_DECOMMIT);
  if (VirtualAlloc(data(), bytes(), MEM_COMMIT, PAGE_READWRITE) == nullptr) throw std::bad_alloc();
}

// Windows grants large pages only to a process with a privilege for them.
void prefer_huge_pages(void* /*memory*/, std::size_t /*bytes*/) {}

std::FILE* open_for_reading(const fs::path& file) { return _wfopen(file.c_str(), L"rbN"); }

bool is_named_like_library(const fs::path& file) { return _wcsicmp(file.extension().c_str(), L".dll") == 0; }

LoadedSymbol load_symbol(const fs::path& library, const char* name) {
  // A bad file would otherwise open a dialog. What the library needs is sought beside it and in the system's
  // folders, never in the working one.
  DWORD mode = 0;
  SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode);
  const HMODULE handle = LoadLibraryExW(fs::path(library).make_preferred().c_str(), nullptr,
                                        LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR | LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  const int reason = static_cast<int>(GetLastError());
  SetThreadErrorMode(mode, nullptr);
  if (handle == nullptr) return {.failure = std::system_category().message(reason)};
  return {{handle, FreeLibrary}, reinterpret_cast<const void*>(GetProcAddress(handle, name))};
}

std::unique_lock<std::mutex> delay_forks() { return std::unique_lock(fork_mutex); }

#else

namespace {

constexpr int kLazyZeros = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;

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
  void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, kLazyZeros, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
  pages_ = {pages, Release{bytes}};
}

void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  const std::size_t into_page = reinterpret_cast<std::uintptr_t>(memory) % getpagesize();
  madvise(static_cast<char*>(memory) - into_page, bytes + into_page, MADV_HUGEPAGE);
#endif
}

void ZeroedPages::Release::operator()(void* pages) const { munmap(pages, bytes); }

void ZeroedPages::clear() const {
  // New pages cost only as much as was touched, but may be refused where memory is locked.
  if (pages_ && mmap(data(), bytes(), PROT_READ | PROT_WRITE, kLazyZeros | MAP_FIXED, -1, 0) == MAP_FAILED)
    std::memset(data(), 0, bytes());
}

std::FILE* open_for_reading(const fs::path& file) { return std::fopen(file.c_str(), "rbe"); }

bool is_named_like_library(const fs::path& file) {
#ifdef __APPLE__
  if (file.extension() == ".dylib") return true;
#endif
  return file.extension() == ".so";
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

#endif

}  // namespace astar
