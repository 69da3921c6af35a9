// What tags, profiles and files mean, and what replies say.
#include <gmock/gmock.h>

#include <sstream>

#include "readers/write_map.h"
#include "solver/kinds/streets/streets.h"
#include "solver/query/flood.h"
#include "tests/readers/reading.h"
#include "tests/streets/osm_text.h"

namespace astar::streets_test {
namespace {

using readers_test::outcome_of;
using testing::HasSubstr;

std::string row_of_nodes() { return node(1, 0, 0) + node(2, 1, 0) + node(3, 2, 0) + node(4, 3, 0); }

// The speeds along a way and against it, then "local" if it is.
std::string use_of(const std::string& list, const std::string& profile = "") {
  const AnyMap map = streets_of(row_of_nodes() + way(1, {3, 4}) + way(2, {1, 2}, list), profile, "time");
  const Streets& streets = *map->as<Streets>();
  std::array<double, 2> kmh{};
  for (ArcId arc = 2; arc < streets.arc_count(); ++arc)
    kmh.at(streets.describe(streets.tail(arc)) == "1" ? 0 : 1) = kBlock * 3.6 / streets.weight(arc);
  return fmt::format("{:.3g} {:.3g}{}", kmh[0], kmh[1],
                     streets.plan().ways.back().traits == Way::kLocal ? " local" : "");
}

TEST(StreetTags, DecideWhoMayGoWhichWayAndHowFast) {
  const std::string plain = "{extends: car, share_of_limit: 1}";
  const std::string lorry =
      "{extends: car, modes: [hgv, motor_vehicle, vehicle], vehicle: {height: 4, weight: 20}}";
  const std::vector<std::array<std::string, 3>> cases = {
      {"access=no", "", "0 0"},
      {"access=no|motorcar=yes", "", "25 25"},
      {"access=yes|vehicle=no", "bike", "0 0"},
      {"vehicle=no", "foot", "5 5"},
      {"motor_vehicle=agricultural;destination", "", "25 25 local"},
      {"motor_vehicle:backward=no", "", "25 0"},
      {"oneway=-1", "", "0 25"},
      {"oneway=reversible", "", "0 0"},
      {"oneway=yes|oneway:bicycle=no", "bike", "16 16"},
      {"oneway=yes|cycleway=opposite_lane", "bike", "16 16"},
      {"oneway:foot=yes", "foot", "5 0"},
      {"junction=roundabout|oneway=no", "", "25 25"},
      {"maxspeed=30 mph", plain, "48.3 48.3"},
      {"maxspeed=RU:urban|maxspeed:backward=20", plain, "60 20"},
      {"maxspeed:type=DE:zone30", plain, "30 30"},
      {"maxspeed=signals", plain, "25 25"},
      {"maxspeed=10", "bike", "10 10"},
      {"maxspeed=50|maxspeed:conditional=30 @ (Mo-Fr 07:00-09:00; Sa); 80 @ dry", plain, "30 30"},
      {"motor_vehicle:conditional=no @ (07:00-19:00)", "", "0 0"},
      {"motor_vehicle=no|motor_vehicle:conditional=yes @ (07:00-19:00)", "", "0 0"},
      {"oneway:conditional=-1 @ Su", "", "0 25"},
      {"vehicle:conditional=no @ (weight>7.5 AND Su)", "", "25 25"},
      {"vehicle:conditional=no @ (weight>7.5 AND Su)", lorry, "0 0"},
      {"maxheight=12'6&quot;", lorry, "0 0"},
      {"maxheight=13'6&quot;|maxweight=default", lorry, "25 25"},
      {"maxweight:forward=7500 kg", lorry, "0 25"},
      {"hgv=no", "", "25 25"},
      {"hgv=no", lorry, "0 0"}};
  for (const auto& [list, profile, expected] : cases)
    EXPECT_EQ(use_of("highway=residential|" + list, profile), expected) << list << " for " << profile;
  EXPECT_EQ(use_of("highway=motorway"), "100 0");
  EXPECT_EQ(use_of("highway=motorway", "foot"), "0 0");
  EXPECT_EQ(use_of("highway=track|access=yes"), "0 0");
  EXPECT_EQ(use_of("highway=track|motor_vehicle=yes"), "15 15");
  EXPECT_EQ(use_of("route=ferry|motorcar=yes|duration=00:01"), "6.67 6.67");
  EXPECT_EQ(use_of("route=ferry|duration=PT2M", "foot"), "3.34 3.34");
  EXPECT_EQ(use_of("route=ferry"), "0 0");
}

TEST(StreetTags, BarriersStopThoseWhoCannotPass) {
  const auto passes = [](const std::string& list, const std::string& profile) {
    const LiveMap map(
        streets_of(node(1, 0, 0) + node(2, 1, 0, list) + node(3, 2, 0) + way(1, {1, 2, 3}), profile));
    return solve(map, "1", "3").outcome == Outcome::found;
  };
  EXPECT_TRUE(passes("barrier=gate", "car"));
  EXPECT_FALSE(passes("barrier=gate|access=private", "car"));
  EXPECT_FALSE(passes("barrier=gate|locked=yes", "foot"));
  EXPECT_FALSE(passes("barrier=bollard|access=yes", "car"));
  EXPECT_TRUE(passes("barrier=bollard|motor_vehicle=yes", "car"));
  EXPECT_TRUE(passes("barrier=bollard", "bike"));
  EXPECT_FALSE(passes("barrier=height_restrictor|maxheight=1.5", "car"));
}

TEST(StreetFiles, CountTheRestrictionsThatAreLeftOut) {
  const std::string streets = row_of_nodes() + way(1, {1, 2}) + way(2, {2, 3, 99}) + way(3, {3, 4}) +
                              way(4, {2, 4}, "highway=footway");
  const auto counts = [&](const std::string& relation) {
    const AnyMap map = streets_of(streets + relation);
    return std::pair(map->as<Streets>()->plan().restrictions,
                     map->as<Streets>()->plan().restrictions_left_out);
  };
  EXPECT_EQ(counts(restriction(1, "node", 2, 2, "restriction:conditional=no_straight_on @ Su")),
            std::pair(1U, 0U));
  EXPECT_EQ(counts(restriction(1, "node", 2, 77, "restriction=only_left_turn")), std::pair(0U, 1U));
  EXPECT_EQ(counts(restriction(1, "node", 2, 3, "restriction=no_left_turn")), std::pair(0U, 1U));
  EXPECT_EQ(counts(restriction(1, "node", 2, 4, "restriction=no_left_turn")), std::pair(0U, 0U));
  EXPECT_EQ(counts(restriction(1, "node", 2, 2, "restriction:hgv=no_straight_on")), std::pair(0U, 0U));
  EXPECT_EQ(counts(restriction(1, "node", 2, 2, "restriction=no_straight_on|except=psv;motorcar")),
            std::pair(0U, 0U));
}

TEST(StreetFiles, NameWhatIsWrong) {
  const auto error = [](const std::string& objects, const std::string& profile = "") {
    return outcome_of([&] { return std::string(streets_of(objects, profile)->kind_name()); });
  };
  const std::string street = row_of_nodes() + way(1, {1, 2});
  EXPECT_EQ(error(street), "street map");
  EXPECT_THAT(error(row_of_nodes()), HasSubstr("no street that the profile 'car' may use"));
  EXPECT_THAT(error(street + "<way"), HasSubstr("cannot be read"));
  EXPECT_THAT(error(street + "<node id='9' action='delete' lon='0' lat='0'/>"),
              HasSubstr("marked as deleted"));
  EXPECT_THAT(error(street, "lorry"), HasSubstr("there are car, bike and foot"));
  EXPECT_THAT(error(street, "{extends: car, sped: 1}"), HasSubstr("unknown setting 'sped'"));
  EXPECT_THAT(error(street, "{extends: car, speeds: {primary: fast}}"),
              HasSubstr("a number from 0 to 10000 for 'primary'"));
  EXPECT_THAT(readers_test::read(R"(<osmChange version="0.6"></osmChange>)"),
              HasSubstr("changes or history"));
  EXPECT_THAT(readers_test::read(std::string("\0\0\0\x0D\x0A\x09OSMHeader\x18\x7F", 17)),
              HasSubstr("cut off"));
}

TEST(StreetReplies, HaveTheSpotsTheLineAndTheStreets) {
  const LiveMap map(streets_of(row_of_nodes() + node(5, 0.4, 0.3) + node(6, 0.6, 0.3) +
                               way(1, {1, 2}, "highway=service|name=Quay") + way(2, {2, 3, 4}) +
                               way(3, {5, 6})));
  // The scrap from 5 to 6 is nearer to the start.
  const Result result = solve(map, Point{0.0005, 0.00029}, Point{0.00225, 0}, in_world());
  EXPECT_NEAR(result.snapped_start.value().distance, 0.29 * kBlock, 1e-4);
  EXPECT_NEAR(result.snapped_start.value().spot.value().x, 0.0005, 1e-9);
  EXPECT_EQ(result.path.nodes.size(), 2);
  EXPECT_EQ(result.path.line.size(), 4);
  const Journey& journey = result.path.journey.value();
  EXPECT_NEAR(journey.metres, 1.75 * kBlock, 1e-4);
  EXPECT_NEAR(journey.seconds, kBlock * 3.6 * ((0.5 / 15) + (1.25 / 25)), 1e-4);
  ASSERT_EQ(journey.streets.size(), 2);
  EXPECT_EQ(journey.streets[0].name, "Quay");
  EXPECT_EQ(journey.streets[1].way, 2);
}

TEST(StreetReplies, CutAnAreaWhereItsCostRunsOut) {
  const LiveMap map(streets_of(row_of_nodes() + way(1, {1, 2, 3, 4}, "highway=residential|oneway=yes")));
  Options options = in_world();
  options.max_cost = kBlock;
  const Place centre = Point{0.00125, 0};
  for (const auto& [direction, first, last] :
       {std::tuple(Direction::from, 1.25, 2.25), std::tuple(Direction::to, 0.25, 1.25)}) {
    Reach reach(reference::solver(), map.snapshot(), options, {.ends = {&centre, 1}, .direction = direction});
    ASSERT_TRUE(reach.advance(kUnlimited));
    const std::vector<Stretch> stretches = reach.stretches();
    ASSERT_EQ(stretches.size(), 1);
    EXPECT_NEAR(stretches[0].line.front().x * 1000, first, 1e-6);
    EXPECT_NEAR(stretches[0].line.back().x * 1000, last, 1e-6);
  }
}

TEST(StreetEdits, SurviveAnExport) {
  LiveMap map(streets_of(row_of_nodes() + way(1, {1, 2}) + way(2, {2, 3, 4})));
  map.edit({.speeds = {{.way = 1, .kmh = 10}, {.from = 2, .to = 3, .kmh = 50}, {.from = 4, .to = 3}}});
  std::ostringstream file;
  write_map(map.snapshot()->map(), file);
  LiveMap copy(parse_map({"copy", file.str()}));
  EXPECT_NEAR(solve(copy, "1", "3").path.journey.value().seconds, kBlock * 3.6 * (0.1 + 0.02), 1e-9);
  EXPECT_EQ(solve(copy, "4", "1").outcome, Outcome::unreachable);
  copy.edit({.speeds = {{.way = 2, .kmh = SpeedChange::kUsual}, {.way = 7}}, .skip_unknown_streets = true});
  EXPECT_NEAR(solve(copy, "4", "2").path.journey.value().seconds, 2 * kBlock * 3.6 / 25, 1e-9);

  const auto error = [&](const Edit& edit) {
    return outcome_of([&] { return std::to_string(copy.edit(edit)); });
  };
  EXPECT_THAT(error({.speeds = {{.way = 7}}}), HasSubstr("no way 7"));
  EXPECT_THAT(error({.speeds = {{.from = 1, .to = 3}}}), HasSubstr("from node 1 straight to node 3"));
  EXPECT_THAT(error({.speeds = {{.way = 1, .kmh = -5}}}), HasSubstr("-5 km/h"));
  EXPECT_THAT(error({.remove_nodes = {"1"}}), HasSubstr("cannot gain or lose"));
}

TEST(Shapes, AreMatchedAndDrawnAndOutlastEdits) {
  const std::string edges = "u,v,length,geometry\na,b,30,\"LINESTRING (10 0, 10 10, 0 10, 0 0)\"\nb,c,10,\n";
  LiveMap map(
      parse_map(std::array{NamedBytes{"e", edges}, NamedBytes{"n", "id,x,y\na,0,0\nb,10,0\nc,20,0\n"}},
                {.nodes = "n", .coordinates = "planar", .undirected = true}));
  map.prepare({.threads = 1});
  const Result result = solve(map, Point{4, 11}, Point{15, 0}, in_world());
  EXPECT_NEAR(result.cost, 21, 1e-6);
  ASSERT_EQ(result.path.line.size(), 4);
  EXPECT_EQ(result.path.line[1], (Point{10, 10}));
  EXPECT_FALSE(result.path.journey);
  map.edit({.add_arcs = {{{"a", "c"}, 1}}});
  EXPECT_EQ(solve(map, "a", "b").cost, 11);
}

}  // namespace
}  // namespace astar::streets_test
