#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#include "solver/system.h"
#include "tests/solver/drawn.h"
#include "tests/solver/expect_error.h"

namespace astar::reference {
namespace {

TEST(Plugins, SkipsAndReportsFilesThatItCannotUse) {
  namespace fs = std::filesystem;
  const fs::path folder = fs::path(testing::TempDir()) /
                          path_from_utf8("astar-plugins-é-" + std::to_string(std::random_device()()));
  fs::create_directories(folder);
  std::ofstream(folder / "notes" PLUGIN_SUFFIX) << "not a library";
  fs::copy(fs::path(ASTAR_TEST_PLUGINS) / "other_version" PLUGIN_SUFFIX, folder);
  fs::copy(fs::path(ASTAR_BUNDLED_PLUGINS) / "zero" PLUGIN_SUFFIX, folder / "second" PLUGIN_SUFFIX);
  fs::copy(fs::path(ASTAR_BUNDLED_PLUGINS) / "zero" PLUGIN_SUFFIX, folder / "first" PLUGIN_SUFFIX);

  PluginSet plugins;
  using testing::ContainsRegex;
  EXPECT_THAT(
      plugins.add_folder(folder),
      testing::ElementsAre(ContainsRegex("notes" PLUGIN_SUFFIX " is not a plugin"),
                           ContainsRegex("other_version" PLUGIN_SUFFIX " has plugin ABI version 2"),
                           ContainsRegex("second" PLUGIN_SUFFIX " is called 'zero'.*first" PLUGIN_SUFFIX)));
  EXPECT_EQ(plugins.all().size(), 1);
  plugins = {};  // Windows does not remove a library that is loaded
  fs::remove_all(folder);
  expect_error([&] { plugins.add_folder(folder); }, Fault::not_found, {"astar-plugins-é"});
}

TEST(Plugins, ListsTheNamesForAnUnknownOne) {
  expect_error([] { solver().plugins().find("manhatan"); }, Fault::not_found, {"manhatan", "manhattan"});
  EXPECT_EQ(solver().plugins().find("Octile")->name(), "octile");
}

TEST(Plugins, ABadEstimateFailsThatSearchAlone) {
  const Snapshot map = snapshot_of(open_grid(40, 40));
  for (const char* name : {"not_a_number", "negative"}) {
    for (const Algorithm algorithm : {Algorithm::astar, Algorithm::greedy}) {
      Search search(solver(), map, {.algorithm = algorithm, .heuristic = name});
      expect_error([&] { search.solve("0,0", "39,39"); }, Fault::heuristic, {name, "21,"});
      EXPECT_EQ(search.solve("0,0", "3,0").cost, 3);
    }
  }
}

TEST(Plugins, ABrokenPromiseFailsTheSearch) {
  const Snapshot map = snapshot_of(open_grid(40, 40));
  expect_error([&] { answer(map, "0,0", "39,39", {.heuristic = "liar"}); }, Fault::heuristic,
               {"liar", "consistent"});
  expect_error([&] { answer(map, "0,0", "39,39", {.heuristic = "inflated"}); }, Fault::heuristic,
               {"inflated", "admissible", "39,39"});
}

TEST(Plugins, MayRefuseAMap) {
  const Snapshot map = snapshot_of(Graph(NodeNames::numbered(2, 1), {}));
  expect_error([&] { answer(map, "1", "2", {.heuristic = "euclidean"}); }, Fault::invalid_input,
               {"euclidean", "coordinates"});
}

Options estimating_infinity(Promise promise) {
  return {.callback = {[](std::span<const NodeId> nodes, double* estimates) {
                         std::fill_n(estimates, nodes.size(), kInfinity);
                       },
                       promise}};
}

TEST(Plugins, InfinityIsBelievedOnlyWithAPromise) {
  const Snapshot map = snapshot_of(drawn({"...@."}));
  EXPECT_EQ(answer(map, "0,0", "2,0", estimating_infinity(Promise::nothing)).cost, 2);

  Options partial = estimating_infinity(Promise::consistent);
  partial.partial = true;
  partial.max_cost = 10;
  EXPECT_EQ(answer(map, "0,0", "4,0", partial).path.nodes.back(), cell_at(2, 0));
}

}  // namespace
}  // namespace astar::reference
