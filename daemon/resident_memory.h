#pragma once

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cstddef>
#include <sstream>

#include "daemon/descriptor.h"

namespace astar::daemon {

// How much memory a process has in use. It keeps its file open, so it can tell even when descriptors have run
// out.
class ResidentMemory {
 public:
  ResidentMemory() = default;
  explicit ResidentMemory(pid_t process)
      : figures_(open(fmt::format("/proc/{}/statm", process).c_str(), O_RDONLY | O_CLOEXEC)) {}

  // 0 once the process has gone.
  std::size_t bytes() const {
    std::array<char, 128> text{};
    std::size_t reserved_pages = 0;
    std::size_t resident_pages = 0;
    if (pread(figures_.get(), text.data(), text.size() - 1, 0) > 0) {
      std::istringstream(text.data()) >> reserved_pages >> resident_pages;
    }
    return resident_pages * sysconf(_SC_PAGESIZE);
  }

 private:
  Descriptor figures_;
};

}  // namespace astar::daemon
