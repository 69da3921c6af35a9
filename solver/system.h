#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

// What the solver asks of the operating system: Linux, macOS or Windows.

namespace astar {

// The memory of the machine, or the limit of this process's cgroup where that is lower. `root` is where
// /proc and /sys are.
std::size_t usable_memory(const std::filesystem::path& root = "/");

// Memory that starts as zeros, and costs nothing until it is touched. Throws std::bad_alloc.
class ZeroedPages {
 public:
  ZeroedPages() = default;
  explicit ZeroedPages(std::size_t bytes);

  void* data() const { return pages_.get(); }
  std::size_t bytes() const { return pages_ ? pages_.get_deleter().bytes : 0; }
  // Makes it all zeros again, and forgets `prefer_huge_pages`. After a std::bad_alloc, call it again before
  // use.
  void clear() const;

 private:
  struct Release {
    std::size_t bytes;
    void operator()(void* pages) const;
  };

  std::unique_ptr<void, Release> pages_{nullptr, Release{0}};
};

// Only a hint. It makes page faults fewer and dearer, and look-ups at random quicker.
void prefer_huge_pages(void* memory, std::size_t bytes);

// Our text is UTF-8, which on Windows a path made from a plain string is not.
inline std::filesystem::path path_from_utf8(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}
inline std::string utf8_of(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

// As std::fopen, for bytes. Child processes do not inherit the file.
std::FILE* open_for_reading(const std::filesystem::path& file);

// Whether the file's name ends as those of this system's shared libraries do.
bool is_named_like_library(const std::filesystem::path& file);

struct LoadedSymbol {
  std::shared_ptr<void> library;  // stays loaded for as long as this is held; null if it could not be loaded
  const void* address;            // null if the library does not export the symbol
  std::string failure;
};

LoadedSymbol load_symbol(const std::filesystem::path& library, const char* name);

// A child of fork inherits its parent's locks but only one of its threads. A fork therefore waits while any
// thread holds this lock, and the solver's background threads hold it whenever they hold a map's locks.
std::unique_lock<std::mutex> delay_forks();
// A number that differs between a parent and its child, once `delay_forks` has been called.
unsigned fork_depth();

}  // namespace astar
