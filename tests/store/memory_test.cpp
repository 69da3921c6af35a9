#include "solver/query/search.h"
#include "solver/revision/kept_states.h"
#include "tests/store/stored.h"

namespace astar::daemon {
namespace {

using Memory = Stored;

// An open grid's stored jumps add a little, until they are shed.
testing::Matcher<std::size_t> about(std::size_t bytes) {
  return testing::AllOf(testing::Ge(bytes), testing::Lt(bytes + (bytes / 12)));
}

TEST_F(Memory, ListingLoadsNothingAndKnowsWhatEditsDid) {
  store_->put("b", open_grid(), false);
  store_->put("A", open_grid(), false);
  store_->put_unnamed(open_grid());
  store_->edit("b", {.cells = {{{}, 3}}});
  const Outline weighted = outline_of(store_->find("b")->snapshot()->map());
  restart();
  const std::vector<MapSummary> maps = store_->list();
  ASSERT_EQ(maps.size(), 2);
  EXPECT_EQ(maps[0].name, "A");
  EXPECT_EQ(maps[1].revision, 2);
  EXPECT_EQ(maps[1].outline, weighted);
  EXPECT_EQ(store_->usage().maps, 0);
}

TEST_F(Memory, TheLeastRecentlyUsedMapLeavesAndComesBack) {
  const std::size_t budget = 2 * open_grid(50)->bytes();
  restart(10, budget + (budget / 12));
  store_->put("a", open_grid(50), false);
  store_->put("b", open_grid(50), false);
  store_->edit("b", wall_at(3));
  const std::string edited = text_in(*store_, "b");
  const std::weak_ptr b = store_->find("b");
  const std::weak_ptr a = store_->find("a");
  store_->put("c", open_grid(50), false);
  EXPECT_TRUE(b.expired());
  EXPECT_FALSE(a.expired());
  EXPECT_EQ(text_in(*store_, "b"), edited);
  EXPECT_THAT(store_->usage().bytes, about(budget));

  // A map that can never fit drives nothing out, and maps in use do not leave.
  EXPECT_THAT([&] { store_->put("large", open_grid(200), false); }, throws(Fault::over_limit, "no room"));
  EXPECT_EQ(store_->usage().maps, 2);
  const auto held = std::pair(store_->find("b"), store_->find("c"));
  EXPECT_THAT([&] { store_->find("a"); }, throws(Fault::over_limit, "no room"));
}

TEST_F(Memory, IndexesAndGrowthCount) {
  store_->put("a", open_grid(50), false);
  store_->edit("a", {.cells = {{{}, 3}}});
  const std::size_t grown = store_->find("a")->snapshot()->map().bytes();
  EXPECT_THAT(store_->usage().bytes, about(grown));
  store_->put("b", open_grid(50), false);
  const IndexStatus index = store_->prepare(store_->find("b"), {});
  EXPECT_THAT(store_->usage().bytes, about(grown + open_grid(50)->bytes() + index.bytes));
}

TEST_F(Memory, TablesAndSpareCopiesCountAndAreShedFromMapsThatCannotLeave) {
  const std::size_t bare = open_grid(100)->bytes();
  restart(10, 4 * bare);
  PluginSet plugins;
  plugins.add_folder(bundled_plugin_folder());
  const Solver solver(plugins);
  const auto build_landmarks = [&](const std::string& name) {
    const Search search(solver, store_->find(name)->snapshot(), {.heuristic = "landmarks"});
  };
  const auto comes_to = [&](const testing::Matcher<std::size_t>& bytes) {
    return eventually([&] {
      store_->expire_unused_since(std::chrono::steady_clock::now() - std::chrono::hours(1));
      return bytes.Matches(store_->usage().bytes);
    });
  };
  const auto in_use = std::pair(store_->put_unnamed(open_grid(100)), store_->put_unnamed(open_grid(100)));
  const std::string first = in_use.first->name();
  const std::string second = in_use.second->name();
  {
    const Snapshot searched = store_->find(first)->snapshot();
    store_->edit(first, wall_at(1));
  }
  EXPECT_TRUE(comes_to(about(3 * bare)));

  // The map that was used last keeps its tables, even past the budget.
  build_landmarks(second);
  const std::size_t tables = store_->find(second)->snapshot()->kept_states()->bytes();
  ASSERT_GT(tables, 2 * bare);
  EXPECT_TRUE(comes_to(about((2 * bare) + tables)));
  store_->find(first);
  EXPECT_TRUE(comes_to(about(2 * bare)));

  build_landmarks(second);
  EXPECT_TRUE(comes_to(about((2 * bare) + tables)));
  store_->put("third", open_grid(100), false);
  EXPECT_TRUE(comes_to(about(3 * bare)));
}

TEST_F(Memory, AnEditIsRefusedUnlessTheMapCanBeHeldAfterIt) {
  const std::size_t bare = open_grid(100)->bytes();
  const Edit cost{.cells = {{{}, 3}}};
  const std::size_t grown = bare + open_grid(100)->check(cost).growth;
  restart(10, grown + (bare / 2));
  store_->put("a", open_grid(100), false);
  auto other = store_->put_unnamed(open_grid(100));
  const std::string unnamed = other->name();
  EXPECT_THAT([&] { store_->edit("a", cost); }, throws(Fault::over_limit, "no room for this edit"));
  EXPECT_EQ(revision_in(*store_, "a"), 1);
  auto first = store_->find("a");
  EXPECT_THAT([&] { store_->edit(unnamed, cost); }, throws(Fault::over_limit, "no room for this edit"));
  first.reset();
  EXPECT_EQ(store_->edit(unnamed, cost), 2);
  EXPECT_EQ(store_->usage().bytes, grown);

  // Now nothing can make room for the first, which can still be described, exported and removed.
  EXPECT_THROW(store_->find("a"), NoRoom);
  EXPECT_EQ(store_->describe("a").summary.outline.bytes, bare);
  const Snapshot exported = store_->snapshot_for_export("a");
  EXPECT_EQ(text_of(exported->map()), text_of(open_grid(100)));
  const auto give_up = [] { throw Error(Fault::cancelled, "waiting"); };
  EXPECT_THAT([&] { store_->snapshot_for_export("a", 0, give_up); }, throws(Fault::cancelled));
  EXPECT_EQ(store_->remove("a"), 2);
}

TEST_F(Memory, TheNumberOfMapsIsLimited) {
  restart(1);
  store_->put("a", open_grid(), false);
  EXPECT_THAT([&] { store_->put_unnamed(open_grid()); }, throws(Fault::over_limit));
  EXPECT_THAT([&] { store_->put("b", open_grid(), false); }, throws(Fault::over_limit));
  EXPECT_EQ(store_->put("a", open_grid(), true).revision, 2);
}

TEST_F(Memory, PreparedMapsArePreparedAgainUnasked) {
  store_->put("grid", open_grid(20), false);
  store_->put("graph", Graph(NodeNames::numbered(2, 0), std::vector<Arc>{{0, 1, 1}}), false);
  store_->put("replaced", open_grid(), false);
  store_->prepare(store_->find("grid"), {.moves = Moves::eight});
  store_->prepare(store_->find("graph"), {});
  store_->prepare(store_->find("replaced"), {});
  store_->put("replaced", open_grid(), true);
  store_->edit("grid", wall_at(4, 4));
  restart();
  EXPECT_TRUE(eventually([&] { return store_->usage().maps == 3; }));
  EXPECT_TRUE(eventually([&] { return is_prepared(*store_, "grid") && is_prepared(*store_, "graph"); }));
  EXPECT_EQ(store_->find("grid")->indexes().at(0).moves, Moves::eight);
  EXPECT_TRUE(eventually([&] { return is_prepared(*store_, "replaced"); }));
}

TEST_F(Memory, OnlyUnnamedMapsThatNobodyHoldsExpire) {
  store_->put("z", open_grid(), false);
  const std::string idle = store_->put_unnamed(open_grid())->name();
  const auto held = store_->put_unnamed(open_grid());
  std::this_thread::sleep_for(std::chrono::milliseconds(20));

  store_->expire_unused_since(std::chrono::steady_clock::now() - std::chrono::milliseconds(10));
  const std::uint64_t rows = database_->is_shared() ? 2 : 1;
  EXPECT_TRUE(eventually([&] { return number("SELECT COUNT(*) FROM astar_maps") == rows; }));
  EXPECT_THAT([&] { store_->find(idle); }, throws(Fault::not_found, "expired"));
  EXPECT_EQ(store_->find(held->name()), held);
  EXPECT_EQ(store_->find("z")->name(), "z");
}

}  // namespace
}  // namespace astar::daemon
