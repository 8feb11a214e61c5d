// Strata, dunes, snow, coasts and glaciers, each on ground whose answer is known.
#include "support.h"

namespace esker::testing {
namespace {

/// A map of 2,048 m, on which a height of 1 is 1,000 m. The filter is called It.
std::string processed(const std::string& node, const std::string& filter, const std::string& sea = "0") {
  return withHeight("{" + node + R"(, "filters": [{"name": "It", )" + filter + "}]}",
                    R"("world": {"size": 2048, "height": 1000, "seaLevel": )" + sea + "}");
}

Row transectOf(const std::string& document, int resolution, int64_t y, const std::string& layer = "height",
               int64_t x = 0) {
  return render(document, Area{resolution, Window{x, y, resolution, 1}}, layer).samples;
}

/// Where the samples rise through a half.
std::vector<double> onsetsOf(const Row& row) {
  std::vector<double> onsets;
  for (size_t i = 1; i < row.size(); ++i) {
    if (row[i - 1] >= 0.5 || row[i] < 0.5) continue;
    onsets.push_back(static_cast<double>(i) - (row[i] - 0.5) / (row[i] - row[i - 1]));
  }
  return onsets;
}

const std::string kEvenSlope = R"("source": {"type": "gradient"})";
const std::string kEvenBeds = R"("type": "strata", "variety": 0, "roughness": 0, "thickness": 50)";

TEST(Strata, CrossAHillsideOnceInEachThicknessAndStandInCliffs) {
  const std::string document = processed(kEvenSlope, kEvenBeds + R"(, "dip": 0, "cliffs": 1)");
  const Row hardness = transectOf(document, 2049, 0, "It.hardness");
  const Row ground = transectOf(document, 2049, 0);
  const std::vector<double> onsets = onsetsOf(hardness);
  ASSERT_EQ(onsets.size(), 20);
  for (size_t i = 1; i < onsets.size(); ++i) EXPECT_NEAR(onsets[i] - onsets[i - 1], 2048 * 50 / 1000.0, 0.5);
  int cliffs = 0;
  for (size_t i = 1; i < ground.size(); ++i) {
    const double steepening = (ground[i] - ground[i - 1]) * 2048;
    ASSERT_GT(steepening, 0) << i;
    ASSERT_TRUE(steepening < 3 || hardness[i] > 0.95) << i;
    cliffs += steepening >= 3 ? 1 : 0;
  }
  EXPECT_GT(cliffs, 100);
  EXPECT_NEAR((Raster{0, 0, ground}.mean()), 0.5, 0.001);
}

TEST(Strata, DipByTheirAngleAnywhereInTheWorld) {
  const std::string document = processed(kEvenSlope, kEvenBeds + R"(, "dip": 10, "angle": 90)");
  const double fall = std::tan(10 * M_PI / 180);
  const auto outcropAt = [&](int64_t y) { return onsetsOf(transectOf(document, 2049, y, "It.hardness"))[0]; };
  for (const int64_t y : {int64_t{0}, int64_t{2048'000'000}}) {
    // 100 m further south a bed lies lower, and so comes out further down the hillside.
    const double lower = (outcropAt(y) - outcropAt(y + 100)) * 1000 / 2048;
    EXPECT_NEAR(std::remainder(lower - 100 * fall, 50), 0, 0.2) << y;
  }
}

TEST(Strata, VaryInThicknessAndCanLeaveTheGroundAlone) {
  const std::string document = processed(kEvenSlope, R"("type": "strata", "roughness": 0, "variety": 1, "cliffs": 0)");
  const std::vector<double> onsets = onsetsOf(transectOf(document, 2049, 0, "It.hardness"));
  std::vector<double> gaps(onsets.size());
  std::adjacent_difference(onsets.begin(), onsets.end(), gaps.begin());
  const auto [thinnest, thickest] = std::minmax_element(gaps.begin() + 1, gaps.end());
  EXPECT_GT(*thickest, 1.5 * *thinnest);
  EXPECT_TRUE(sameBits(transectOf(document, 257, 0), transectOf(document, 257, 0, "It.input")));
}

std::string duneField(const std::string& fields) {
  return withHeight(R"({"name": "It", "source": {"type": "dunes", "spacing": 128, "height": 16, )" + fields + "}}",
                    R"("world": {"size": 2048, "height": 1})");
}

TEST(Dunes, HaveSlipFacesAwayFromTheWindAtTheAngleOfRepose) {
  for (const auto& [angle, dx, dy] : {std::tuple{"0", 1, 0}, {"90", 0, 1}, {"180", -1, 0}}) {
    const std::string document = duneField(R"("detail": 0, "angle": )" + std::string(angle));
    const Area far{1025, Window{1'024'000'000, -1'024'000'000, 300, 300}};
    const Raster sand = render(document, far);
    const Raster faces = render(document, far, "It.slipFace");
    std::vector<float> slipping;
    double rising = 0;
    for (int y = 1; y < 299; ++y) {
      for (int x = 1; x < 299; ++x) {
        const float fall = (sand.at(x, y) - sand.at(x + dx, y + dy)) / 2;
        if (faces.at(x, y) == 1) slipping.push_back(fall);
        rising += fall < 0 ? 1 : 0;
      }
    }
    std::ranges::sort(slipping);
    ASSERT_GT(slipping.size(), 5000);
    EXPECT_GT(slipping[slipping.size() / 20], 0) << angle;
    EXPECT_NEAR(std::atan(slipping[slipping.size() / 2]) * 180 / M_PI, 32, 4) << angle;
    EXPECT_GT(rising / (298 * 298), 0.65) << angle;
  }
}

TEST(Dunes, KeepTheirSpacingAndHeightWhileTheirCrestsFork) {
  const std::string document = duneField(R"("detail": 0)");
  std::set<size_t> counts;
  Raster crests;
  for (int y = 0; y < 1024; y += 16) {
    const std::vector<double> brinks = onsetsOf(transectOf(document, 1025, y, "It.slipFace"));
    const Row sand = transectOf(document, 1025, y);
    counts.insert(brinks.size());
    for (const double brink : brinks) crests.samples.push_back(sand[static_cast<size_t>(brink)]);
  }
  EXPECT_NEAR(static_cast<double>(crests.samples.size()) / 64, 2048.0 / 128, 1);
  EXPECT_NEAR(crests.mean(), 16, 2.5);
  // Waves that were only bent would cross every line equally often, give or take one.
  EXPECT_GE(counts.size(), 4);
}

TEST(Dunes, LeaveBareGroundWhereSandIsShort) {
  const auto bareShare = [](const std::string& sand) {
    return static_cast<double>(std::ranges::count(render(duneField(R"("sand": )" + sand), 129).samples, 0)) / 129 / 129;
  };
  EXPECT_LT(bareShare("1"), 0.01);
  EXPECT_GT(bareShare("0.2"), 0.4);
}

/// A cone with sides of 52° and a foot 307 m from the centre, on a plain.
const std::string kSteepCone =
    R"("source": {"type": "falloff", "power": 1}, "curve": {"keys": [[0, 0.4], [0.3, 0]], "interpolation": "linear"})";

TEST(Snow, SlidesOffAConeAndKeepsItsVolume) {
  const std::string document = processed(kSteepCone, R"("type": "snow", "depth": 2, "cell": 8)");
  const Raster depth = render(document, 257, "It.depth");
  const Raster rock = render(document, 257, "It.input");
  const Raster snowed = render(document, 257);
  double slidOff = 0;
  for (size_t i = 0; i < depth.samples.size(); ++i) {
    ASSERT_NEAR((snowed.samples[i] - rock.samples[i]) * 1000, depth.samples[i], 1e-3);
    if (rock.samples[i] < 0.1 || rock.samples[i] > 0.35) continue;
    ASSERT_LT(depth.samples[i], 0.1) << i;
    slidOff += 2;
  }
  EXPECT_GT(slidOff, 1000);
  EXPECT_NEAR(depth.sum(), 2.0 * 257 * 257, 0.02 * slidOff);
  EXPECT_GE(depth.min(), 0);
  EXPECT_GT(depth.max(), 6);
  EXPECT_NEAR(depth.at(5, 5), 2, 1e-3);
}

TEST(Snow, DriftsIntoHollowsOnGroundTooGentleToShedIt) {
  const std::string bumps = R"("source": {"type": "simplex", "scale": 24}, "max": 0.01)";
  const std::string document = processed(bumps, R"("type": "snow", "depth": 4, "cell": 8)");
  const Raster depth = render(document, 257, "It.depth");
  const Raster rock = render(document, 257, "It.input");
  Raster byHeight[2];
  for (size_t i = 0; i < rock.samples.size(); ++i) {
    byHeight[rock.samples[i] > 0.005 ? 1 : 0].samples.push_back(depth.samples[i]);
  }
  EXPECT_GT(byHeight[0].mean(), byHeight[1].mean() + 0.2);
  EXPECT_NEAR(depth.mean(), 4, 0.01);
}

TEST(Snow, FallsOnlyAboveItsLine) {
  const Row depth =
      transectOf(processed(kEvenSlope, R"("type": "snow", "cell": 16, "snowline": 400)", "0.1"), 129, 0, "It.depth");
  EXPECT_LT(depth[48], 0.01);
  EXPECT_NEAR(depth[100], 3, 0.05);
}

/// In metres above the sea and 2 m apart, across a shore at sample 512. The ground rose by 0.49 m a metre.
Row shoreProfile(const std::string& cliffs, const std::string& layer = "height") {
  Row row = transectOf(
      processed(kEvenSlope, R"("type": "coast", "beach": 60, "shelf": 300, "depth": 12, "cliffs": )" + cliffs, "0.5"),
      1025, 100, layer);
  if (layer == "height") std::ranges::transform(row, row.begin(), [](float height) { return (height - 0.5F) * 1000; });
  return row;
}

TEST(Coast, LaysABeachAndAShelfAndLeavesTheRest) {
  const Row ground = shoreProfile("0");
  EXPECT_NEAR(ground[512], 0, 0.05);
  for (int metres = 10; metres <= 40; metres += 10) EXPECT_NEAR(ground[512 + metres / 2], 0.05 * metres, 0.1) << metres;
  EXPECT_NEAR(ground[512 - 30], -12 * (1 - 0.8 * 0.8), 0.3);
  for (const int i : {0, 512 - 152, 512 + 100, 1024}) EXPECT_NEAR(ground[i], (i - 512) * 1000.0 / 1024, 1e-3) << i;
  EXPECT_TRUE(std::ranges::is_sorted(ground));
  const Row beach = shoreProfile("0", "It.beach");
  EXPECT_EQ(beach[512 + 15], 1);
  EXPECT_EQ(beach[512 + 60] + beach[512 - 60], 0);
  EXPECT_EQ(std::ranges::max(shoreProfile("0", "It.cliff")), 0);
}

TEST(Coast, CutsACliffAsHighAsTheLandBehindIt) {
  const Row ground = shoreProfile("1");
  const Row cliff = shoreProfile("1", "It.cliff");
  const auto foot = std::ranges::find(cliff, 1) - cliff.begin() - 2;
  ASSERT_LT(foot, 600);
  EXPECT_LT(ground[foot], 3);
  EXPECT_NEAR(ground[foot + 12], static_cast<double>(foot + 12 - 512) * 1000 / 1024, 0.01);
  EXPECT_GT((ground[foot + 5] - ground[foot + 3]) / 4, 1.5);
}

/// A V with sides of 26°, which falls gently to the north.
const std::string kRiverValley = R"("source": {"type": "gradient"},
    "curve": {"keys": [[-1.5, 2], [0.5, 0], [2.5, 2]], "interpolation": "linear"},
    "children": [{"source": {"type": "gradient", "angle": 90}, "max": 0.1, "base": 0.2}])";

TEST(Glacier, TurnsAVIntoAU) {
  const std::string document = processed(kRiverValley, R"("type": "glacier", "width": 512, "depth": 60)");
  const Row before = transectOf(document, 257, 128, "It.input");
  const Row after = transectOf(document, 257, 128);
  // The rise from the middle grows with this power of the distance. It is 1 for a V, and 2 for a parabola.
  const auto powerOf = [](const Row& row) {
    return std::log2((row[128 + 20] - row[128]) / (row[128 + 10] - row[128]));
  };
  EXPECT_NEAR(powerOf(before), 1, 0.01);
  EXPECT_GT(powerOf(after), 2);
  EXPECT_NEAR((before[128] - after[128]) * 1000, 60, 15);
  EXPECT_GT(after[128 + 26] - after[128 + 22], 1.5 * (before[128 + 26] - before[128 + 22]));
  for (int away = 0; away <= 128; ++away) {
    EXPECT_NEAR(after[128 - away], after[128 + away], 1e-4) << away;
    ASSERT_TRUE(away < 44 || after[128 + away] == before[128 + away]) << away;
  }
  const Row trough = transectOf(document, 257, 128, "It.trough");
  EXPECT_EQ(trough[128], 1);
  EXPECT_EQ(trough[128 + 44], 0);
}

TEST(Glacier, BeginsInACirqueWhereItsSnowEnds) {
  // Snow falls on the northern half alone, and the ice runs north.
  const std::string document = withHeight(
      "{" + kRiverValley + R"(, "filters": [{"type": "glacier", "width": 512, "depth": 60, "snowfall": "north"}]},
      "north": {"source": {"type": "gradient", "angle": 270}, "max": 1e5, "base": -5e4})",
      R"("world": {"size": 2048, "height": 1000})");
  const Row floor = render(document, Area{257, Window{128, 0, 1, 257}}).samples;
  float steepest = 0;
  for (size_t y = 100; y < 170; ++y) steepest = std::max(steepest, (floor[y + 1] - floor[y]) * 1000 / 8);
  EXPECT_GT(steepest, 5 * 100 / 2048.0);
  EXPECT_NEAR(floor[192], 0.275, 1e-5);
}

TEST(Glacier, LeavesAPlainAndAPlainSlopeAlone) {
  for (const std::string& node : {std::string(R"("max": 0.3)"), kEvenSlope}) {
    const std::string document = processed(node, R"("type": "glacier", "width": 512)");
    EXPECT_TRUE(sameBits(render(document, 65).samples, render(document, 65, "It.input").samples)) << node;
  }
}

}  // namespace
}  // namespace esker::testing
