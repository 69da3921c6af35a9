#pragma once

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "solver/fail.h"

namespace astar::daemon {

// Owns a file descriptor, or nothing if the number is negative.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(other.release()) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  explicit operator bool() const { return number_ >= 0; }
  int get() const { return number_; }
  int release() { return std::exchange(number_, -1); }

 private:
  int number_;
};

// Why the last system call failed.
inline std::string system_reason() { return std::generic_category().message(errno); }

// Two connected sockets. `purpose` completes "cannot" in the error.
inline std::pair<Descriptor, Descriptor> socket_pair(int type, std::string_view purpose) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, type | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    fail(Fault::over_limit, "cannot {}: {}", purpose, system_reason());
  }
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

}  // namespace astar::daemon
