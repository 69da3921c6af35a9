#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <initializer_list>

#include "solver/error.h"

namespace astar {

inline void expect_error(const std::function<void()>& action, Fault fault,
                         std::initializer_list<const char*> words) {
  try {
    action();
    ADD_FAILURE() << "no error; expected one about " << *words.begin();
  } catch (const Error& error) {
    EXPECT_EQ(error.fault(), fault) << error.what();
    for (const char* word : words) EXPECT_THAT(error.what(), testing::HasSubstr(word));
  }
}

}  // namespace astar
