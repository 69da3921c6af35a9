#pragma once

#include <cstddef>
#include <functional>
#include <utility>

namespace astar {

// While one lives, its thread's checks of a map's size tell it the least memory that the map will take. That
// lets a server refuse a file, or give it up, by throwing, without every reader passing its budget along.
class SizeWatch {
 public:
  explicit SizeWatch(std::function<void(std::size_t bytes)> on_growth)
      : on_growth_(std::move(on_growth)), outer_(std::exchange(current(), this)) {}
  SizeWatch(const SizeWatch&) = delete;
  SizeWatch& operator=(const SizeWatch&) = delete;
  ~SizeWatch() { current() = outer_; }

  static void note(std::size_t bytes) {
    constexpr std::size_t kStep = std::size_t{1} << 20U;
    SizeWatch* watch = current();
    if (watch != nullptr && bytes >= watch->told_ + kStep) watch->on_growth_(watch->told_ = bytes);
  }

 private:
  static SizeWatch*& current() {
    thread_local SizeWatch* watch = nullptr;
    return watch;
  }

  std::function<void(std::size_t)> on_growth_;
  SizeWatch* outer_;
  std::size_t told_ = 0;
};

}  // namespace astar
