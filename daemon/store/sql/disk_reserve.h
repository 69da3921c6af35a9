#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <utility>

#include "daemon/descriptor.h"

namespace astar::daemon {

// A file that sets disk space aside. Deleting rows writes to SQLite's log, so without it a full disk would
// refuse the removal that is meant to cure it. One thread at a time.
class DiskReserve {
 public:
  explicit DiskReserve(Descriptor file) : file_(std::move(file)) {}

  // Sets aside as much as the disk allows, and returns whether that is all of it.
  bool fill() {
    while (held_ < kBytes && posix_fallocate(file_.get(), held_, kStep) == 0) held_ += kStep;
    return held_ == kBytes;
  }
  void release() {
    if (ftruncate(file_.get(), 0) == 0) held_ = 0;
  }

 private:
  // Several times what a transaction with Access::reclaim writes.
  static constexpr off_t kBytes = 1 << 20;
  static constexpr off_t kStep = kBytes / 32;

  Descriptor file_;
  off_t held_ = 0;
};

}  // namespace astar::daemon
