// What is written differently for each compiler, standard library or system.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "solver/portable/compiler.h"
#include "solver/portable/parse_double.h"
#include "solver/system.h"

namespace astar {
namespace {

TEST(ParseDouble, TakesWhatFromCharsTakes) {
  EXPECT_EQ(parse_double("-12.5e-1"), -1.25);
  EXPECT_EQ(parse_double(".1"), 0.1);
  EXPECT_EQ(parse_double("1E+3"), 1000);
  EXPECT_EQ(parse_double(std::string_view("123", 2)), 12);
  EXPECT_EQ(parse_double("Infinity"), std::numeric_limits<double>::infinity());
  EXPECT_TRUE(std::isnan(parse_double("nan").value_or(0)));
  for (const char* text : {"", "-", " 1", "1 ", "+1", "0x10", "1,5", "1e", "1e999", "1e-999"})
    EXPECT_EQ(parse_double(text), std::nullopt) << text;
}

TEST(Uint128, OrdersByTheHighWordAndThenTheLow) {
  EXPECT_TRUE(make_uint128(1, UINT64_MAX) < make_uint128(2, 0));
  EXPECT_FALSE(make_uint128(2, 0) < make_uint128(1, UINT64_MAX));
  EXPECT_TRUE(make_uint128(2, 0) < make_uint128(2, UINT64_MAX));
  EXPECT_FALSE(make_uint128(2, 3) < make_uint128(2, 3));
}

TEST(ZeroedPages, AreZerosAtFirstAndWhenCleared) {
  const ZeroedPages pages(100'001);
  const std::span bytes(static_cast<char*>(pages.data()), pages.bytes());
  for (int round = 0; round < 3; ++round) {
    EXPECT_EQ(std::ranges::count(bytes, 0), 100'001);
    std::ranges::fill(bytes, 1);
    pages.clear();
  }
}

TEST(UsableMemory, IsKnown) { EXPECT_GT(usable_memory(), 100'000'000U); }

}  // namespace
}  // namespace astar
