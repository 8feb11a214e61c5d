// Revision 2 of hydraulic and thermal erosion.
#include <numbers>

#include "support.h"

namespace esker::testing {
namespace {

/// A 4 km map, with the masks `west` and `east` for its halves.
std::string valleys(const std::string& fields,
                    const std::string& source = R"({"type": "simplex", "scale": 1.2, "octaves": 3})",
                    const std::string& sea = "0") {
  const std::string largest = fields.find("largest") == std::string::npos ? R"(, "largest": 256)" : "";
  return withHeight(R"({"source": )" + source + R"(, "filters": [{"type": "hydraulic", "revision": 2, "name": "Rain")" +
                        largest + fields +
                        R"(}]}, "west": {"source": {"type": "gradient", "angle": 180}, "max": 1e5, "base": -5e4})",
                    R"("world": {"size": 4096, "height": 1200, "seaLevel": )" + sea + "}");
}

Row changeOf(const std::string& document, int resolution) {
  Row change = render(document, resolution).samples;
  const Row input = render(document, resolution, "Rain.input").samples;
  for (size_t i = 0; i < change.size(); ++i) change[i] -= input[i];
  return change;
}

double agreement(const Row& a, const Row& b) {
  const Raster first{0, 0, a};
  const Raster second{0, 0, b};
  const double products = std::inner_product(a.begin(), a.end(), b.begin(), 0.0) / static_cast<double>(a.size());
  return (products - first.mean() * second.mean()) / (first.deviation() * second.deviation());
}

/// The mean size of the change in the western and in the eastern third.
std::pair<double, double> changeByHalf(const std::string& fields) {
  const Row change = changeOf(valleys(R"(, "cell": 64)" + fields), 65);
  double sums[3] = {};
  for (size_t i = 0; i < change.size(); ++i) sums[i % 65 * 3 / 65] += std::abs(change[i]);
  return {sums[0], sums[2]};
}

TEST(Valleys, KeepTheLargeShapesAndAddTheirOwn) {
  const std::string document = valleys(R"(, "cell": 32)");
  const Raster input = render(document, 129, "Rain.input");
  const Raster eroded = render(document, 129);
  EXPECT_GT(agreement(input.samples, eroded.samples), 0.85);
  EXPECT_GT((Raster{0, 0, changeOf(document, 129)}.deviation()), 0.015);
}

TEST(Valleys, ByDefaultKeepEvenTheHillsOfASmallMap) {
  const std::string document = withHeight(R"({"source": {"type": "perlin", "scale": 4, "octaves": 6},
      "filters": [{"type": "hydraulic", "revision": 2, "name": "Rain", "cell": 16}]})");
  const Raster input = render(document, 129, "Rain.input");
  const Raster eroded = render(document, 129);
  EXPECT_GT(agreement(input.samples, eroded.samples), 0.95);
  EXPECT_GT(eroded.deviation(), 0.9 * input.deviation());
}

TEST(Valleys, AreNotReshuffledByAnySlider) {
  const Row usual = changeOf(valleys(R"(, "cell": 64)"), 65);
  for (const std::string nudge : {R"("amount": 0.52)", R"("detail": 0.63)", R"("talus": 36)", R"("deposition": 0.43)",
                                  R"("largest": 265)", R"("largest": 247)"}) {
    EXPECT_GT(agreement(usual, changeOf(valleys(R"(, "cell": 64, )" + nudge), 65)), 0.9) << nudge;
  }
  EXPECT_GT(agreement(usual, changeOf(valleys(R"(, "cell": 32)"), 65)), 0.9);
  EXPECT_LT(agreement(usual, changeOf(valleys(R"(, "cell": 64, "seed": 1)"), 65)), 0.9);
}

TEST(Valleys, LeaveProtectedGroundAsItCameAtAnyResolution) {
  const Row change = changeOf(valleys(R"(, "cell": 32, "protect": "west")"), 200);
  int changedBeside = 0;
  for (size_t i = 0; i < change.size(); ++i) {
    ASSERT_TRUE(i % 200 >= 100 || change[i] == 0) << i;
    changedBeside += i % 200 == 105 && change[i] != 0 ? 1 : 0;
  }
  EXPECT_GT(changedBeside, 190);
}

TEST(Valleys, WearHardAndDryGroundLess) {
  const auto [west, east] = changeByHalf("");
  const auto [hardWest, softEast] = changeByHalf(R"(, "hardness": "west")");
  EXPECT_LT(hardWest, 0.6 * west);
  EXPECT_GT(softEast, 0.9 * east);
  const auto [wetWest, dryEast] = changeByHalf(R"(, "rain": "west")");
  EXPECT_GT(wetWest, 0.9 * west);
  EXPECT_LT(dryEast, 0.6 * east);
}

TEST(Valleys, CutNoLowerThanTheSeaAndLeaveAPlainAlone) {
  const std::string coast = valleys(R"(, "cell": 32)", R"({"type": "simplex", "scale": 1.2})", "0.5");
  const Raster input = render(coast, 200, "Rain.input");
  const Raster eroded = render(coast, 200);
  for (size_t i = 0; i < input.samples.size(); ++i) ASSERT_GE(eroded.samples[i], std::min(input.samples[i], 0.5F));
  for (const float change : changeOf(valleys(R"(, "cell": 64)", R"({"type": "constant"})"), 33))
    ASSERT_NEAR(change, 0, 1e-6);
}

TEST(Valleys, HaveGradedSediment) {
  const Row sediment = render(valleys(R"(, "cell": 32)"), 129, "Rain.sediment").samples;
  std::array<int, 5> counts{};
  for (const float cover : sediment) ++counts.at(std::min(static_cast<int>(5 * cover), 4));
  for (int band = 0; band < 4; ++band) EXPECT_GT(counts.at(band), 129 * 129 / 50) << band;
}

TEST(Valleys, ShowNoTileBordersAndFavourNoAxis) {
  // Tiles of 128 cells meet at 64, 192 and so on. A million maps out, where rounding would show too.
  constexpr int kSide = 390;
  const std::string document =
      valleys(R"(, "largest": 64, "cell": 16, "cliffs": 0)", R"({"type": "simplex", "scale": 3})");
  const Raster ground = render(document, Area{257, Window{256'000'000, -256'000'000, kSide, kSide}});
  std::array<double, 2> slopes{};
  std::array<double, 2> bends{};
  std::array<double, 2> counts{};
  std::array<double, 8> facings{};
  for (int y = 1; y < kSide - 1; ++y) {
    for (int x = 1; x < kSide - 1; ++x) {
      const double east = ground.at(x + 1, y) - ground.at(x - 1, y);
      const double south = ground.at(x, y + 1) - ground.at(x, y - 1);
      facings.at(static_cast<size_t>(std::lround(std::atan2(south, east) / std::numbers::pi * 16) + 16) % 8) += 1;
      for (const auto& [at, rise, bend] :
           {std::tuple{x, east, ground.at(x + 1, y) + ground.at(x - 1, y) - 2 * ground.at(x, y)},
            std::tuple{y, south, ground.at(x, y + 1) + ground.at(x, y - 1) - 2 * ground.at(x, y)}}) {
        // Against the strips beside it, which cross the same landforms.
        const int fromBorder = std::abs(at % 128 - 64);
        if (fromBorder > 15 || (fromBorder > 3 && fromBorder < 6)) continue;
        const size_t isOnBorder = fromBorder <= 3 ? 1 : 0;
        slopes.at(isOnBorder) += std::abs(rise);
        bends.at(isOnBorder) += std::abs(bend);
        counts.at(isOnBorder) += 1;
      }
    }
  }
  EXPECT_NEAR(slopes[1] / counts[1] / (slopes[0] / counts[0]), 1, 0.08);
  EXPECT_NEAR(bends[1] / counts[1] / (bends[0] / counts[0]), 1, 0.08);
  EXPECT_LT(std::ranges::max(facings) / std::ranges::min(facings), 1.35);
}

/// A cliff of 200 m that falls to the east at u = 0.5, with a gully every 32 m or so.
std::string gulliedCliff(const std::string& fields) {
  return withHeight(R"({"max": 0, "children": [
      {"source": {"type": "gradient", "angle": 180}, "max": 8, "base": -3.5},
      {"source": {"type": "perlin", "scale": 16}, "max": 0.4, "base": -0.2}], "filters": [
      {"type": "remap", "curve": {"keys": [[0, 0], [1, 1]], "interpolation": "linear"}},
      {"type": "thermal", "revision": 2, "name": "Rain", "cell": 4)" +
                        fields + R"(}]}, "all": {})",
                    R"("world": {"size": 512, "height": 200})");
}

TEST(Scree, GathersBelowCliffsAndLeavesTheirGulliesStanding) {
  const std::string document = gulliedCliff("");
  const Raster before = render(document, 129, "Rain.input");
  const Raster after = render(document, 129);
  const Raster debris = render(document, 129, "Rain.debris");
  double lost = 0;
  double gained = 0;
  Raster faceBefore;
  Raster faceAfter;
  Raster foot;
  for (int y = 0; y < 129; ++y) {
    faceBefore.samples.push_back(before.at(62, y));
    faceAfter.samples.push_back(after.at(62, y));
    foot.samples.push_back(debris.at(73, y));
    EXPECT_EQ(after.at(10, y), before.at(10, y));
    EXPECT_EQ(after.at(120, y), before.at(120, y));
    for (int x = 0; x < 129; ++x)
      (after.at(x, y) < before.at(x, y) ? lost : gained) += std::abs(after.at(x, y) - before.at(x, y));
  }
  EXPECT_NEAR(gained / lost, 1, 0.1);
  EXPECT_GT(foot.mean(), 4);
  EXPECT_GT(foot.deviation(), 0.1 * foot.mean());
  EXPECT_GT(agreement(faceBefore.samples, faceAfter.samples), 0.95);
  EXPECT_GT(faceAfter.deviation(), 0.9 * faceBefore.deviation());
}

TEST(Scree, DoesNotComeFromHardRock) {
  EXPECT_EQ(render(gulliedCliff(R"(, "hardness": "all")"), 65, "Rain.debris").max(), 0);
}

}  // namespace
}  // namespace esker::testing
