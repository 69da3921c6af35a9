#pragma once

#include <cstddef>

#include "solver/portable/compiler.h"

// Not on Windows, where GCC does not align the stack for AVX.
#if defined(ASTAR_GNU_EXTENSIONS) && defined(__x86_64__) && !defined(_WIN32)
#define ASTAR_WIDER_VECTORS
#endif

namespace astar {

// How many doubles a vector holds on every processor that the build runs on.
#ifdef ASTAR_GNU_EXTENSIONS
inline constexpr std::size_t kUsualWidth = 2;
#else
inline constexpr std::size_t kUsualWidth = 1;
#endif

// Picks lanes, by number, from two vectors of doubles side by side. A plain double is a vector of one.
template <std::size_t... kLane, class Vector>
ASTAR_ALWAYS_INLINE inline void shuffle(Vector& out, const Vector& left, const Vector& right) {
  if constexpr (sizeof...(kLane) == 1) {
    out = (kLane + ...) == 0 ? left : right;
  } else {
#if defined(ASTAR_GNU_EXTENSIONS) && defined(__clang__)
    out = __builtin_shufflevector(left, right, kLane...);
#elif defined(ASTAR_GNU_EXTENSIONS)
    out = __builtin_shuffle(left, right, decltype(left < right){kLane...});
#endif
  }
}

// Each compiles a loop, which must be ASTAR_ALWAYS_INLINE, for the instructions of one width.
struct UsualVectors {
  static constexpr std::size_t kWidth = kUsualWidth;
  template <auto kLoop, class... Arguments>
  static auto run(Arguments... arguments) {
    return kLoop(arguments...);
  }
};

#ifdef ASTAR_WIDER_VECTORS
struct Avx2Vectors {
  static constexpr std::size_t kWidth = 4;
  template <auto kLoop, class... Arguments>
  [[gnu::target("avx2")]] static auto run(Arguments... arguments) {
    return kLoop(arguments...);
  }
};

struct Avx512Vectors {
  static constexpr std::size_t kWidth = 8;
  template <auto kLoop, class... Arguments>
  [[gnu::target("avx512f")]] static auto run(Arguments... arguments) {
    return kLoop(arguments...);
  }
};
#endif

// Calls `make` with the widest of those that this processor has, up to `most` doubles.
template <class Make>
auto with_widest_vectors(Make make, [[maybe_unused]] std::size_t most = 8) {
#ifdef ASTAR_WIDER_VECTORS
  if (most >= 8 && __builtin_cpu_supports("avx512f")) return make(Avx512Vectors{});
  if (most >= 4 && __builtin_cpu_supports("avx2")) return make(Avx2Vectors{});
#endif
  return make(UsualVectors{});
}

}  // namespace astar
