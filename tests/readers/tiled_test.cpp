#include <zstd.h>

#include "solver/kinds/hex/hex_grid.h"
#include "tests/readers/reading.h"

namespace astar::readers_test {
namespace {

using testing::HasSubstr;

std::string tmx(std::string_view inside, std::string_view kind = "orientation='orthogonal'") {
  return fmt::format(
      "<?xml version='1.0'?>\n<map version='1.10' {} width='3' height='1' tilewidth='16' "
      "tileheight='16'>\n{}</map>",
      kind, inside);
}

std::string tmx_layer(std::string_view name, std::string_view tiles,
                      std::string_view data = "encoding='csv'") {
  return fmt::format("<layer name='{}' width='3' height='1'><data {}>\n{}\n</data></layer>", name, data,
                     tiles);
}

std::string tmj(std::string_view layer, std::string_view tileset = "") {
  return fmt::format(R"({{"height":1,"layers":[{{"name":"a","type":"tilelayer","width":3,"height":1,{}}}],
      "orientation":"orthogonal","tilesets":[{{"firstgid":1{}}}],"width":3}})",
                     layer, tileset);
}

std::string base64(std::string_view bytes) {
  std::string text;
  for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
    const auto byte = [&](std::size_t at) { return at < bytes.size() ? bytes[at] & 0xFF : 0; };
    text += "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
        [((byte(bit / 8) << 8 | byte((bit / 8) + 1)) >> (10 - (bit % 8))) & 63];
  }
  return text + std::string(-text.size() % 4, '=');
}

constexpr std::string_view kTiles = R"(<tileset firstgid='1'>
  <tile id='1' type='water'><properties><property name='isWalkable' type='bool' value='false'/></properties></tile>
  <tile id='2' class='bridge'><properties><property name='Move Cost' value='2.5'/></properties></tile>
  <tile id='3'><objectgroup><object id='1' width='16' height='16'/></objectgroup></tile>
  <tile id='5' type='door'/></tileset>)";

TEST(Tiled, EveryEncodingGivesTheSameCellsAndFlippedTilesAreTheSameTile) {
  const std::string raw("\1\0\0\0\2\0\0\xF0\x2C\1\0\0", 12);
  std::string zstd(64, 0);
  zstd.resize(ZSTD_compress(zstd.data(), zstd.size(), raw.data(), raw.size(), 1));
  std::vector<std::string> files = {
      tmx(tmx_layer("a", "1,4026531842,300")),
      tmx(tmx_layer("a", "<tile gid='1'/><tile gid='2147483650'/><tile gid='300'/>", "")),
      tmj(R"("data":[1,1073741826,300])"),
      tmj(R"("chunks":[{"x":1,"y":0,"width":4,"height":1,"data":[2,300,0,0]},{"x":-1,"y":0,"width":2,"height":1,"data":[0,1]}])"),
      tmx(tmx_layer("a", "<chunk x='0' y='0' width='3' height='2'>1,2,300,\n0,0,0</chunk>"))};
  for (const auto& [name, bytes] :
       {std::pair{"", raw}, {"zlib", deflated(raw, 15)}, {"gzip", deflated(raw, 31)}, {"zstd", zstd}}) {
    files.push_back(
        tmx(tmx_layer("a", base64(bytes), fmt::format("encoding='base64' compression='{}'", name))));
    files.push_back(
        tmj(fmt::format(R"("encoding":"base64","compression":"{}","data":"{}")", name, base64(bytes))));
  }
  for (const std::string& file : files) EXPECT_EQ(read(file, {.terrain = "2=inf,300=7"}), "1 inf 7") << file;
}

TEST(Tiled, PropertiesAndShapesGiveCostsAndOptionsOverruleThem) {
  const std::string file = tmx(std::string(kTiles) + tmx_layer("ground", "2,3,4"));
  EXPECT_EQ(read(file), "inf 2.5 inf");
  EXPECT_EQ(read(file, {.wall = "bridge", .terrain = "water=9,4=3,door=2"}), "9 inf 3");
  EXPECT_THAT(read(file, {.terrain = "lava=9"}), fails_at("m", "no class 'lava'"));
  const std::string outside =
      tmx("<tileset firstgid='11' source='../art/second'/>" + tmx_layer("ground", "12,13,2"));
  EXPECT_EQ(read(outside, {}, kTiles), "inf 2.5 1");
  EXPECT_EQ(read(outside, {}, R"({"tiles":[{"id":2,"properties":[{"name":"collides","value":true}]}]})"),
            "1 inf 1");
  EXPECT_EQ(read(tmj(R"("data":[1,2,3])", R"(,"tileproperties":{"1":{"cost":4},"2":{"cost":-1}})")),
            "1 4 inf");
  EXPECT_THAT(read(outside, {}, R"({"tiles":[{"id":2,"properties":[{"name":"cost","value":"high"}]}]})"),
              fails_at("second", "'high'"));
}

TEST(Tiled, BridgesHideWaterButFlowersDoNot) {
  const std::string file =
      tmx(std::string(kTiles) + tmx_layer("ground", "2,2,1") + tmx_layer("Things", "3,9,9"));
  EXPECT_EQ(read(file), "2.5 inf 1");
  EXPECT_EQ(read(file, {.terrain = "water=8"}), "2.5 8 1");
  EXPECT_EQ(read(file, {.terrain = "Things=inf"}), "inf inf inf");
  EXPECT_EQ(read(file, {.layer = "Ground"}), "inf inf 1");
  EXPECT_THAT(read(file, {.layer = "ground,roof"}),
              fails_at("m", "no layer 'roof'; its layers of tiles are 'ground' 'Things'"));
}

TEST(Tiled, ALayerOfWallsHoldsWhereverItLies) {
  const std::string file = tmx(std::string(kTiles) + "<group name='Collision'>" + tmx_layer("a", "0,9,0") +
                               "</group>" + tmx_layer("ground", "1,3,0"));
  EXPECT_EQ(read(file), "1 inf inf");
  EXPECT_EQ(read(file, {.unknown = "4"}), "1 inf 4");
  EXPECT_EQ(read(file, {.layer = "collision"}), "1 inf 1");
  EXPECT_EQ(read(tmx(tmx_layer("trees", "0,9,0")), {.wall = "any"}), "1 inf 1");
}

TEST(Tiled, ANameThatOnlyHintsAtWallsMustBeSettled) {
  const auto under = [](std::string_view name) {
    return tmx(std::string(kTiles) + tmx_layer("ground", "1,1,1") + tmx_layer(name, "0,9,8"));
  };
  for (const char* name : {"Collision Layer", "collision_layer", "WallTiles", "WALLS 2"})
    EXPECT_EQ(read(under(name)), "1 inf inf") << name;
  EXPECT_EQ(read(under("Wallpaper")), "1 1 1");
  EXPECT_THAT(read(under("Wall tops")), fails_at("m", "'Wall tops' may or may not be walls"));
  EXPECT_EQ(read(under("Wall tops"), {.wall = "Wall tops"}), "1 inf inf");
  EXPECT_EQ(read(under("Wall tops"), {.wall = "7, 8"}), "1 1 inf");
  EXPECT_THAT(read(under("Wall tops"), {.wall = "999"}), fails_at("m", "no such tile"));
}

TEST(Tiled, ATileThatDoesNotCollideOpensNothing) {
  const std::string marked = R"(<tileset firstgid='20'>
    <tile id='0'><properties><property name='collides' value='false'/></properties></tile>
    <tile id='1'><properties><property name='walkable' value='true'/></properties></tile></tileset>)";
  const std::string ground = std::string(kTiles) + marked + tmx_layer("ground", "2,2,1");
  EXPECT_EQ(read(tmx(ground + tmx_layer("top", "20,21,20"))), "inf 1 1");
  EXPECT_EQ(read(tmx(ground + tmx_layer("walls", "0,0,20"))), "inf inf inf");
}

TEST(Tiled, ASmallFileCannotMakeMuchWork) {
  std::string layers;
  for (int layer = 0; layer < 2000; ++layer) layers += tmx_layer(fmt::format("l{}", layer), "1,0,0");
  EXPECT_THAT(read(tmx(layers), {.wall = "none"}), fails_at("m", "fewer layers"));
  const std::string tileset = "<tileset firstgid='1' source='second'/>";
  EXPECT_THAT(read(tmx(tileset + tileset + tmx_layer("a", "1,1,1")), {}, kTiles), fails_at("m", "twice"));
}

TEST(Tiled, HexesKeepTheirLayout) {
  for (const auto& [stagger, moves] : {std::pair{"staggeraxis='y' staggerindex='odd'", Moves::hex_odd_rows},
                                       {"staggeraxis='y' staggerindex='even'", Moves::hex_even_rows},
                                       {"staggeraxis='x' staggerindex='odd'", Moves::hex_odd_columns},
                                       {"staggeraxis='x' staggerindex='even'", Moves::hex_even_columns}}) {
    const std::string file = tmx(tmx_layer("a", "1,2,1"), fmt::format("orientation='hexagonal' {}", stagger));
    const AnyMap map = parse_map(std::array{NamedBytes{"m", file}}, {.terrain = "2=5"});
    EXPECT_EQ(as<HexGrid>(*map).cells().moves(), moves);
    EXPECT_EQ(spell(as<HexGrid>(*map).cells()), "1 5 1");
    EXPECT_THAT(read(file, {.moves = "8", .wall = "none"}), HasSubstr("is laid out as hex-"));
  }
}

TEST(Tiled, WhatCannotBeHonouredIsRefused) {
  const std::string plain = tmx_layer("a", "1,2,3");
  EXPECT_THAT(read(tmx(plain)), fails_at("m", "nothing says which tiles are walls"));
  const std::vector<std::pair<std::string, std::string>> cases = {
      {tmx(plain, "orientation='staggered'"), "'staggered'"},
      {tmx(tmx_layer("a", "1,2")), "in the layer 'a', it has 2 tiles where 3 belong"},
      {tmx(tmx_layer("a", "1,x,2")), "'x' is no tile number"},
      {tmx(tmx_layer("a", base64(deflated(std::string(16, 1), 15)), "encoding='base64' compression='zlib'")),
       "more tiles than fit"},
      {tmx(plain + "<objectgroup name='Collision objects'><object/></objectgroup>"), "as shapes"},
      {tmx(plain + "<objectgroup name='Walls'><object/></objectgroup>"), "as shapes"},
      {tmx(plain + "<group offsety='-16'>" + tmx_layer("b", "1,2,3") + "</group>"),
       "'b' is shifted against 'a'"},
      {tmx(tmx_layer("a", "<chunk x='-1' y='0' width='1' height='1'>4</chunk>")), "-1,0 is outside"},
      {tmx("<tileset firstgid='1' source='gone.tsx'/>" + plain), "'gone.tsx' was not given"},
      {std::string(kTiles), "this is a tileset"}};
  for (const auto& [file, words] : cases) EXPECT_THAT(read(file, {.wall = "none"}), fails_at("m", words));
}

}  // namespace
}  // namespace astar::readers_test
