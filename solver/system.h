#pragma once

#include <cstddef>
#include <filesystem>
#include <mutex>

// What the solver asks of the operating system.

namespace astar {

// The memory of the machine, or the limit of this process's cgroup where that is lower. `root` is where
// /proc and /sys are.
std::size_t usable_memory(const std::filesystem::path& root = "/");

// A child of fork inherits its parent's locks but only one of its threads. A fork therefore waits while any
// thread holds this lock, and the solver's background threads hold it whenever they hold a map's locks.
std::unique_lock<std::mutex> delay_forks();
// A number that differs between a parent and its child, once `delay_forks` has been called.
unsigned fork_depth();

}  // namespace astar
