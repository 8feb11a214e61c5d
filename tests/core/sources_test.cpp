#include <numbers>

#include "base/elementary.h"
#include "support.h"

namespace esker::testing {
namespace {

std::string withSource(const std::string& fields, const std::string& rest = "") {
  return withHeight(R"({"source": {)" + fields + "}}", rest);
}

TEST(Elementary, AgreesWithTheStandardLibrary) {
  for (int step = -1000; step <= 1000; ++step) {
    const double degrees = step * 0.73;
    ASSERT_NEAR(sinDegrees(degrees), std::sin(degrees * std::numbers::pi / 180), 1e-14);
    ASSERT_NEAR(cosDegrees(degrees), std::cos(degrees * std::numbers::pi / 180), 1e-14);
    ASSERT_NEAR(power(1.7, step / 100.0) / std::pow(1.7, step / 100.0), 1, 1e-14);
  }
}

TEST(Gradient, IsExactlyUOrV) {
  const Raster east = render(withSource(R"("type": "gradient")"), 1009);
  const Raster south = render(withSource(R"("type": "gradient", "angle": 90)"), 1009);
  for (int i = 0; i < 1009; ++i) {
    ASSERT_EQ(east.at(i, 77), static_cast<float>(i / 1008.0));
    ASSERT_EQ(south.at(77, i), static_cast<float>(i / 1008.0));
  }
}

TEST(Falloff, IsAPowerOfTheDistanceFromTheCentre) {
  for (const double exponent : {0.3, 1.0, 2.0, 3.7}) {
    const std::string fields = R"("type": "falloff", "power": )" + std::to_string(exponent);
    const Raster circle = render(withSource(fields), 33);
    const Raster square = render(withSource(fields + R"(, "shape": "square")"), 33);
    for (int i = 0; i < 33 * 33; ++i) {
      const double x = std::abs(i % 33 - 16) / 16.0;
      const double y = std::abs(i / 33 - 16) / 16.0;
      ASSERT_NEAR(circle.samples[i], std::pow(std::min(1.0, std::hypot(x, y)), exponent), 3e-6);
      ASSERT_NEAR(square.samples[i], std::pow(std::max(x, y), exponent), 3e-6);
    }
  }
}

TEST(Slope, IsInMetresPerMetre) {
  const std::string document =
      withSource(R"("type": "gradient", "angle": 30)", R"("world": {"size": 1000, "height": 250})");
  const Raster slope = render(document, 17, "slope");
  EXPECT_NEAR(slope.min(), 0.25, 1e-4);
  EXPECT_NEAR(slope.max(), 0.25, 1e-4);
}

TEST(RelativeHeight, SpansZeroToOneOnTheGrid) {
  const Raster relative = render(withSource(R"("type": "perlin")", R"("world": {"grid": 65})"), 65, "relativeHeight");
  EXPECT_EQ(relative.min(), 0);
  EXPECT_EQ(relative.max(), 1);
  EXPECT_EQ(render(withHeight("{}"), 9, "relativeHeight").max(), 0);
}

TEST(AboveSea, FollowsTheSeaLevel) {
  EXPECT_EQ(render(withHeight("{}", R"("world": {"seaLevel": 0.25})"), 3, "aboveSea").max(), 0.75);
}

}  // namespace
}  // namespace esker::testing
