#include <gtest/gtest.h>

#include <cmath>

#include "solver/fail.h"

namespace astar {
namespace {

TEST(Messages, SpellNumbersAsPeopleDo) {
  EXPECT_EQ(fill_in("{} {} {} {}", {-3, std::size_t{1} << 63U, 'x', std::uint8_t{7}}),
            "-3 9223372036854775808 x 7");
  EXPECT_EQ(fill_in("{} {} {} {} {}", {100000.0, 0.1, 1e100, 0.0, std::nan("")}), "100000 0.1 1e+100 0 nan");
  EXPECT_EQ(fill_in("{:.4} m", {1234.5678}), "1235 m");
}

TEST(Messages, CutTextBetweenCharactersAndLeaveItsBracesAlone) {
  EXPECT_EQ(fill_in("'{:.2}' and {}.", {"Köln", std::string("{}")}), "'Kö' and {}.");
}

}  // namespace
}  // namespace astar
