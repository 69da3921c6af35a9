#pragma once

#include <chrono>
#include <thread>

namespace astar::daemon {

// Waits for what another thread is about to bring about. The deadline only keeps a failure from hanging.
template <class Condition>
bool eventually(Condition condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(20);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
  return true;
}

}  // namespace astar::daemon
