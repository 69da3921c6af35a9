#pragma once

// What the solver and the bundled plugins ask of a compiler beyond standard C++. None of it changes a result.

#include <cstdint>

// The Windows tests define ASTAR_NO_GNU_EXTENSIONS, so that the code that MSVC gets is run too.
#if defined(__GNUC__) && !defined(ASTAR_NO_GNU_EXTENSIONS)
#define ASTAR_GNU_EXTENSIONS
#endif

// ASTAR_UNROLL(n) stands before a loop. ASTAR_UNPREDICTABLE(condition) asks for a conditional move.
#ifdef ASTAR_GNU_EXTENSIONS
#define ASTAR_ALWAYS_INLINE [[gnu::always_inline]]
#define ASTAR_NOINLINE [[gnu::noinline]]
#define ASTAR_FLATTEN [[gnu::flatten]]
#define ASTAR_PRAGMA(text) _Pragma(#text)
#define ASTAR_UNROLL(times) ASTAR_PRAGMA(GCC unroll times)
#define ASTAR_UNPREDICTABLE(condition) __builtin_expect_with_probability(condition, 1, 0.5)
#define ASTAR_PREFETCH(address) __builtin_prefetch(address)
#else
#ifdef _MSC_VER
#define ASTAR_ALWAYS_INLINE [[msvc::forceinline]]
#define ASTAR_NOINLINE [[msvc::noinline]]
#else
#define ASTAR_ALWAYS_INLINE
#define ASTAR_NOINLINE
#endif
#define ASTAR_FLATTEN
#define ASTAR_UNROLL(times)
#define ASTAR_UNPREDICTABLE(condition) (condition)
#define ASTAR_PREFETCH(address) static_cast<void>(address)
#endif

namespace astar {

// Two words that `<` compares as one number.
#if defined(ASTAR_GNU_EXTENSIONS) && defined(__SIZEOF_INT128__)
__extension__ using Uint128 = unsigned __int128;
constexpr Uint128 make_uint128(std::uint64_t high, std::uint64_t low) { return (Uint128{high} << 64U) | low; }
constexpr std::uint64_t high_word(Uint128 number) { return static_cast<std::uint64_t>(number >> 64U); }
constexpr std::uint64_t low_word(Uint128 number) { return static_cast<std::uint64_t>(number); }
#else
struct Uint128 {
  std::uint64_t high;
  std::uint64_t low;
  friend constexpr bool operator<(Uint128 a, Uint128 b) {
    return (a.high < b.high) | ((a.high == b.high) & (a.low < b.low));
  }
};
constexpr Uint128 make_uint128(std::uint64_t high, std::uint64_t low) { return {high, low}; }
constexpr std::uint64_t high_word(Uint128 number) { return number.high; }
constexpr std::uint64_t low_word(Uint128 number) { return number.low; }
#endif

}  // namespace astar
