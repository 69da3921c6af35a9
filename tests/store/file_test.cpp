// What is particular to an SQLite file, and to naming a store.

#include <sys/resource.h>

#include <fstream>

#include "tests/solver/kinds.h"
#include "tests/store/stored.h"

namespace astar::daemon {
namespace {

MapStore store_at(const std::string& file) { return MapStore({open_store(file), 10, 1 << 26}); }

// Makes writes fail as a full disk does, for the files of this process alone.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  FileSizeLimit(const FileSizeLimit&) = delete;
  FileSizeLimit& operator=(const FileSizeLimit&) = delete;
  ~FileSizeLimit() { setrlimit(RLIMIT_FSIZE, &before_); }

 private:
  rlimit before_{};
};

TEST(File, AFullDiskGivesAnErrorAndLosesNothing) {
  const ScratchFolder folder;
  std::string text;
  std::uint64_t revision = 0;
  {
    MapStore store = store_at(folder / "maps.db");
    store.put("a", open_grid(40), false);
    store.put("spare", noisy_grid(150), false);
    {
      const FileSizeLimit limit(600'000);
      EXPECT_THAT([&] { store.put("a", noisy_grid(400), true); }, throws(Fault::over_limit, "disk is full"));
      const auto fill_the_disk = [&] {
        for (int cell = 0; cell < 1600; ++cell) revision = store.edit("a", wall_at(cell % 40, cell / 40));
      };
      EXPECT_THAT(fill_the_disk, throws(Fault::over_limit, "disk is full"));
      EXPECT_EQ(revision_in(store, "a"), revision);
      store.remove("spare");
      EXPECT_EQ(store.list().at(0).revision, revision);
    }
    EXPECT_EQ(as<Grid>(store.find("a")->snapshot()->map()).open_cells(), 1600 - (revision - 1));
    EXPECT_EQ(store.edit("a", wall_at(39, 39)), ++revision);
    text = text_in(store, "a");
  }
  MapStore store = store_at(folder / "maps.db");
  EXPECT_EQ(text_in(store, "a"), text);
  EXPECT_EQ(revision_in(store, "a"), revision);
}

TEST(File, HasOneDaemonAtATimeAndIsPrivate) {
  const ScratchFolder folder;
  {
    const MapStore first = store_at(folder / "maps.db");
    std::filesystem::create_symlink(folder / "maps.db", folder / "link.db");
    for (const char* name : {"maps.db", "link.db"}) {
      EXPECT_THAT([&] { open_store(folder / name); }, throws(Fault::invalid_input, "another astard"));
    }
  }
  EXPECT_TRUE(store_at(folder / "link.db").list().empty());
  EXPECT_EQ(std::filesystem::status(folder / "maps.db").permissions(),
            std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
}

TEST(File, OtherFilesAreRefusedAndLeftAlone) {
  const ScratchFolder folder;
  std::ofstream(folder / "notes.txt") << "not a database";
  EXPECT_THAT([&] { open_store(folder / "notes.txt"); },
              throws(Fault::invalid_input, "notes.txt as a store"));
  EXPECT_EQ(std::filesystem::file_size(folder / "notes.txt"), 14);
  open_store(folder / "other.db")->connect()->run("CREATE TABLE recipes (name TEXT)");
  EXPECT_THAT([&] { open_store(folder / "other.db"); }, throws(Fault::invalid_input, "another program's"));
  EXPECT_THAT([&] { open_store(folder / "none/maps.db"); }, throws(Fault::invalid_input, "none/maps.db"));
  EXPECT_THAT([&] { open_store(folder / ""); }, throws(Fault::invalid_input, "is a folder"));
}

TEST(File, RemovingAMapGivesItsSpaceBack) {
  const ScratchFolder folder;
  store_at(folder / "maps.db").put("a", noisy_grid(300), false);
  EXPECT_GT(std::filesystem::file_size(folder / "maps.db"), 600'000);
  store_at(folder / "maps.db").remove("a");
  EXPECT_LT(std::filesystem::file_size(folder / "maps.db"), 100'000);
}

// Every release must pass this with the file as it is.
TEST(File, VersionOneOpens) {
  const ScratchFolder folder;
  std::filesystem::copy_file(ASTAR_SOURCE_DIR "/tests/store/version-1.db", folder / "maps.db");
  MapStore store = store_at(folder / "maps.db");
  ASSERT_EQ(store.list().size(), 4);

  EXPECT_EQ(text_in(store, "walls"),
            text_of(Grid::from_walls(3, 2, std::vector<std::uint8_t>{0, 1, 0, 0, 0, 1}, Moves::eight_any)));
  EXPECT_EQ(revision_in(store, "walls"), 2);
  EXPECT_TRUE(eventually([&] { return is_prepared(store, "walls"); }));
  EXPECT_EQ(store.find("walls")->indexes().at(0).moves, Moves::eight_any);

  Grid costs = Grid::from_costs(2, 2, std::vector{2.5, 2.5, kInfinity, 4.0}, Moves::four);
  costs.set_frame({0.5, {1, -2}, 0.25});
  EXPECT_EQ(text_in(store, "costs"), text_of(costs));

  EXPECT_EQ(text_in(store, "named"), text_of(Graph(NodeNames::listed({"Köln", "Bonn"}),
                                                   std::vector<Arc>{{0, 1, kInfinity}, {1, 0, 31.5}},
                                                   Coordinates::geographic, {{6.96, 50.94}, {7.1, 50.73}})));
  EXPECT_EQ(text_in(store, "numbered"),
            text_of(Graph(NodeNames::numbered(2, 1), std::vector<Arc>{{0, 1, 3}})));
  EXPECT_EQ(store.put("removed", open_grid(), false).revision, 3);
}

// None of these connects.
TEST(Location, NeverRepeatsAPassword) {
  EXPECT_EQ(open_store("postgresql://me:hunter2@db:6432/maps?sslpassword=hunter2")->description(),
            "PostgreSQL dbname=maps host=db port=6432");
  for (const char* location :
       {"postgresql://me:hunter2@hunter2@db/maps", "postgresql://me:hunter2/hunter2@db/maps",
        "postgresql://me:hunter2%@db/maps", "postgresql://me:hunter2/maps",
        "postgresql://db?password=a@hunter2", "postgresql://db/maps?password=a&hunter2",
        "postgress://me:hunter2@db/maps", "me:hunter2@db", "host=db password=hunter2", ""}) {
    EXPECT_THAT([&] { open_store(location); },
                testing::ThrowsMessage<Error>(testing::AllOf(testing::HasSubstr("--store"),
                                                             testing::Not(testing::HasSubstr("hunter2")))))
        << location;
  }
}

}  // namespace
}  // namespace astar::daemon
