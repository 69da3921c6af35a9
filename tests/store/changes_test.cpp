#include "solver/kinds/grid/overlay.h"
#include "solver/kinds/hex/hex_grid.h"
#include "tests/solver/kinds.h"
#include "tests/store/stored.h"

namespace astar::daemon {
namespace {

using Changes = Stored;

TEST_F(Changes, GridsAndGraphsComeBackWholeWithTheirEdits) {
  Grid grid = as<Grid>(noisy_grid(300));  // several parts
  grid.set_frame({0.05, {-1, 2}, 0.5});
  const std::vector<Arc> arcs = {{0, 1, 0.1}, {0, 1, 2}, {1, 2, 0}, {2, 2, kInfinity}};
  store_->put("grid", grid, false);
  store_->put(
      "graph",
      Graph(NodeNames::listed({"Köln", "a'; --", "c"}), arcs, Coordinates::planar, {{0, 0}, {1, 0}, {1, 1}}),
      false);
  store_->edit("grid", {.cells = {{{1, 2, 30, 4}}, {{2, 2}, 0.25}}});
  store_->edit("grid", {});
  store_->edit("graph", {.arcs = {{ArcEnds{"Köln", "a'; --"}, 7}, {ArcId{2}}}});
  const auto before = std::pair(text_in(*store_, "grid"), text_in(*store_, "graph"));

  restart();
  EXPECT_EQ(std::pair(text_in(*store_, "grid"), text_in(*store_, "graph")), before);
  EXPECT_EQ(as<Grid>(store_->find("grid")->snapshot()->map()).cost(cell_at(2, 2)), 0.25);
  EXPECT_EQ(as<Graph>(store_->find("graph")->snapshot()->map()).arc(1).weight, 7);
  EXPECT_EQ(revision_in(*store_, "grid"), 3);
}

TEST_F(Changes, SquaresAndHexesKeepTheirClasses) {
  for (const Moves moves : {Moves::eight, Moves::hex_even_columns}) {
    Grid cells = Grid::from_costs(3, 1, std::vector{1.0, 1.0, 4.0}, moves);
    add_overlay(cells, "class 1 \"grass\"\nclass 4 \"mud\"\ncells 2 1 1 2\nend\n");
    const std::string name(name_of(moves));
    store_->put(name, map_of_cells(std::move(cells)), false);
    store_->edit(name, {.cells = {{.area = {1, 0}, .class_name = "mud"}}});
    restart();
    EXPECT_THAT(text_in(*store_, name), testing::EndsWith("class 4 \"mud\"\ncells 1 1 2 2\nend\n"));
  }
}

TEST_F(Changes, GrowthSurvivesARestartAndIsMadeOnceForAKey) {
  const Graph graph(NodeNames::numbered(3, 1), std::vector<Arc>{{0, 1, 1}, {1, 2, 1}});
  const Edit growth{.all_weights = std::make_shared<std::vector<double>>(2, 4.0),
                    .remove_nodes = {"3"},
                    .add_nodes = {{"hut"}},
                    .add_arcs = {{{"2", "hut"}, 5}}};
  const auto grow = [&](const std::string& name) {
    ArcId first = 0;
    EXPECT_EQ(store_->edit(name, growth, "once", &first), 2);
    EXPECT_EQ(first, 2);
    store_->edit(name, {.add_arcs = {{{"hut", "1"}, 6}}});
  };
  const std::string unnamed = store_->put_unnamed(graph)->name();
  store_->put("a", graph, false);
  for (const std::string& name : {unnamed, unnamed, std::string("a")}) grow(name);
  const std::string expected = text_in(*store_, unnamed);
  restart();
  grow("a");
  EXPECT_EQ(text_in(*store_, "a"), expected);
  EXPECT_THAT(expected, testing::EndsWith("\n0 1 4\n1 2 inf\n1 3 5\n3 0 6\n3 0 6\n"
                                          "removed nodes 1\n2\nremoved arcs 1\n1\nend\n"));
}

TEST_F(Changes, ANameNeverReusesARevision) {
  EXPECT_EQ(store_->put("a", open_grid(), false).revision, 1);
  EXPECT_EQ(store_->edit("a", wall_at(0)), 2);
  EXPECT_THROW(store_->put("a", open_grid(), false), NameTaken);
  EXPECT_EQ(store_->put("a", open_grid(), true).revision, 3);
  EXPECT_EQ(store_->remove("a"), 4);
  restart(2);
  EXPECT_THAT([&] { store_->find("a"); }, throws(Fault::not_found));
  EXPECT_EQ(store_->put("a", open_grid(), false).revision, 4);
  store_->remove("a");
  // More removed names than the store remembers.
  for (const char* name : {"b", "c", "d"}) {
    store_->put(name, open_grid(), false);
    store_->remove(name);
  }
  EXPECT_LE(number("SELECT COUNT(*) FROM astar_removed"), 2);
  EXPECT_EQ(number("SELECT COUNT(*) FROM astar_parts"), 0);
  restart(2);
  EXPECT_GT(store_->put("a", open_grid(), false).revision, 4);
}

TEST_F(Changes, ARefusedEditLeavesNoTrace) {
  store_->put("a", open_grid(), false);
  EXPECT_THAT([&] { store_->edit("a", {.cells = {{}, {{5, 5}}}}); }, throws(Fault::invalid_input, "5,5"));
  EXPECT_THAT([&] { store_->edit("a", {.cells = {{}}, .expected_revision = 2}); },
              throws(Fault::conflict, "at revision 1"));
  restart();
  EXPECT_EQ(text_in(*store_, "a"), text_of(open_grid()));
  EXPECT_EQ(store_->edit("a", {.cells = {{}}, .expected_revision = 1}), 2);
}

TEST_F(Changes, AKeyMakesEachKindOfChangeOnce) {
  const Edit first{.cells = {{}}, .expected_revision = 1};
  for (int attempt = 0; attempt < 2; ++attempt, restart()) {
    store_->check_name("a", false, "put");
    EXPECT_EQ(store_->put("a", open_grid(), false, "put").revision, 1);
    EXPECT_EQ(store_->edit("a", first, "wall"), 2);
    EXPECT_EQ(store_->edit("a", {.cells = {{{}, 1}}}, "floor"), 3);
    EXPECT_EQ(revision_in(*store_, "a"), 3);
  }
  EXPECT_THAT([&] { store_->edit("a", wall_at(1), "wall"); },
              throws(Fault::invalid_input, "different change"));
  EXPECT_THAT([&] { store_->edit("a", first, std::string(129, 'k')); },
              throws(Fault::invalid_input, "'key'"));
  EXPECT_THROW(store_->check_name("a", false, "another"), NameTaken);

  store_->remove("a", "gone");
  store_->put("a", open_grid(), false);
  EXPECT_EQ(store_->remove("a", "gone"), 4);
  EXPECT_EQ(revision_in(*store_, "a"), 4);

  const std::string unnamed = store_->put_unnamed(open_grid())->name();
  EXPECT_EQ(store_->edit(unnamed, first, "wall"), 2);
  EXPECT_EQ(store_->edit(unnamed, first, "wall"), 2);
}

TEST_F(Changes, OldKeysAreDropped) {
  store_->put("a", open_grid(), false, "old");
  sql("UPDATE astar_keys SET made = made - 16 * 60000");
  store_->edit("a", wall_at(0), "new");
  store_->expire_unused_since({});
  EXPECT_TRUE(eventually([&] { return number("SELECT COUNT(*) FROM astar_keys") == 1; }));
}

TEST_F(Changes, TheEditLogStaysShort) {
  store_->put("a", open_grid(300), false);
  for (int round = 0; round < 100; ++round)
    store_->edit("a", {.cells = {{{0, 0, 300, 300}, 1}, {{round, 0}}}});
  // Each weighs a twelfth of a full log, and replicas keep the log before too.
  EXPECT_TRUE(eventually([&] {
    store_->edit("a", {.cells = {{{0, 1, 300, 299}, 1}}});
    return number("SELECT COUNT(*) FROM astar_edits") < 30;
  }));
  const auto before = std::pair(text_in(*store_, "a"), revision_in(*store_, "a"));
  restart();
  EXPECT_EQ(std::pair(text_in(*store_, "a"), revision_in(*store_, "a")), before);
  EXPECT_EQ(number("SELECT COUNT(DISTINCT content) FROM astar_parts"), 1);
}

TEST_F(Changes, RefusesNamesThatCouldBePathsOrOptions) {
  for (const std::string& name : std::vector<std::string>{"", "..", "a/b", "-a", "~a", "a b", "a\n", "\xff",
                                                          std::string("a\0b", 3), std::string(129, 'a')}) {
    EXPECT_THAT([&] { store_->put(name, open_grid(), false); }, throws(Fault::invalid_input)) << name;
    EXPECT_THAT([&] { store_->find(name); }, throws(Fault::not_found)) << name;
    EXPECT_THAT([&] { store_->remove(name); }, throws(Fault::not_found)) << name;
  }
  EXPECT_EQ(store_->put("Level_1-b.map", open_grid(), false).name, "Level_1-b.map");
}

TEST_F(Changes, ARevisionThatDoesNotExistYetIsUnavailable) {
  store_->put("a", open_grid(), false);
  EXPECT_EQ(store_->find("a", 1)->name(), "a");
  EXPECT_THROW(store_->find("a", 2), StoreUnavailable);
  EXPECT_THROW(store_->find_latest("a", 2), StoreUnavailable);
}

TEST_F(Changes, DamageIsReportedAndTheNameCanBeReplaced) {
  for (const char* name : {"part", "edit", "gap"}) {
    store_->put(name, open_grid(), false);
    store_->edit(name, wall_at(0));
  }
  sql("UPDATE astar_parts SET size = size + 1 WHERE content = (SELECT content FROM astar_maps WHERE name = "
      "'part')");
  sql("UPDATE astar_edits SET digest = 1 WHERE name = 'edit'");
  sql("DELETE FROM astar_edits WHERE name = 'gap'");
  restart();
  for (const std::string name : {"part", "edit", "gap"}) {
    EXPECT_THAT([&] { store_->find(name); },
                testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr(name + "' is damaged")));
    EXPECT_EQ(store_->put(name, open_grid(), true).revision, 3);
  }
}

TEST_F(Changes, ANewerFormatIsRefused) {
  sql("UPDATE astar_store SET version = 1000");
  EXPECT_THAT([&] { restart(); }, throws(Fault::invalid_input, "version 1000, from a newer astard"));
}

}  // namespace
}  // namespace astar::daemon
