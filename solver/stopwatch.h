#pragma once

#include <chrono>

namespace astar {

// Adds its own lifetime to a total.
class Stopwatch {
 public:
  explicit Stopwatch(double& micros) : total_(micros) {}
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;
  ~Stopwatch() {
    total_ += std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  double& total_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace astar
