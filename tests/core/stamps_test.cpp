// Faults and circles.
#include <numbers>
#include <set>

#include "base/random.h"
#include "support.h"

namespace esker::testing {
namespace {

std::string onLevelGround(const std::string& type, const std::string& parameters) {
  return withHeight(R"({"max": 0, "filters": [{"type": ")" + type + "\", " + parameters + "}]}");
}

std::string counted(int count) { return R"("amount": 1, "count": )" + std::to_string(count); }

/// One of the four coordinates that the default seeds give to a fault (stream -3) or a circle (stream -4).
double coordinate(int stream, int index, int which) {
  return Seed(0).with(0).with(stream).with(index).with(which).unit();
}

double distanceFromFault(int index, double u, double v) {
  const double startU = coordinate(-3, index, 0);
  const double startV = coordinate(-3, index, 1);
  const double alongU = coordinate(-3, index, 2) - startU;
  const double alongV = coordinate(-3, index, 3) - startV;
  return ((u - startU) * alongV - (v - startV) * alongU) / std::hypot(alongU, alongV);
}

double bump(double distance, double radius) {
  return distance < radius ? (1 + std::cos(std::numbers::pi * distance / radius)) / 2 : 0;
}

TEST(Faults, EachRaisesOneSideOfALineAndLowersTheOther) {
  const Raster heights = render(onLevelGround("faults", R"("amount": 0.25)"), Area{301, Window{-40, 100, 400, 70}});
  for (int y = 0; y < heights.height; ++y) {
    for (int x = 0; x < heights.width; ++x) {
      float expected = 0;
      for (int k = 0; k < 20; ++k)
        expected += distanceFromFault(k, (x - 40) / 300.0, (y + 100) / 300.0) > 0 ? 0.25 : -0.25;
      ASSERT_EQ(heights.at(x, y), expected) << x << ", " << y;
    }
  }
}

TEST(Faults, SoftnessIsTheWidthOfASmoothStep) {
  const Raster heights = render(onLevelGround("faults", counted(3) + R"(, "softness": 0.2)"), 65);
  for (int y = 0; y < 65; ++y) {
    for (int x = 0; x < 65; ++x) {
      double expected = 0;
      for (int k = 0; k < 3; ++k) {
        const double t = std::clamp(distanceFromFault(k, x / 64.0, y / 64.0) / 0.2 + 0.5, 0.0, 1.0);
        expected += 2 * t * t * (3 - 2 * t) - 1;
      }
      ASSERT_NEAR(heights.at(x, y), expected, 1e-6) << x << ", " << y;
    }
  }
}

TEST(Faults, StayStraightAMillionMapWidthsOut) {
  const double slope = (coordinate(-3, 0, 3) - coordinate(-3, 0, 1)) / (coordinate(-3, 0, 2) - coordinate(-3, 0, 0));
  const double v = coordinate(-3, 0, 1) + slope * (1e6 - coordinate(-3, 0, 0));
  const Window window{1024000000 - 16, static_cast<int64_t>(v * 1024) - 16, 32, 32};
  const Raster heights = render(onLevelGround("faults", counted(1)), Area{1025, window});
  ASSERT_LT(heights.min(), heights.max());
  for (int y = 0; y < 32; ++y) {
    for (int x = 0; x < 32; ++x) {
      ASSERT_EQ(heights.at(x, y), distanceFromFault(0, (window.x + x) / 1024.0, (window.y + y) / 1024.0) > 0 ? 1 : -1);
    }
  }
}

TEST(Faults, RaisingTheCountAddsOneAndKeepsTheRest) {
  const Raster before = render(onLevelGround("faults", counted(20)), 65);
  const Raster after = render(onLevelGround("faults", counted(21)), 65);
  std::set<float> changes;
  for (size_t i = 0; i < after.samples.size(); ++i) changes.insert(after.samples[i] - before.samples[i]);
  EXPECT_EQ(changes, (std::set<float>{-1, 1}));
}

TEST(Circles, APlacedOneIsACosineHillOrPit) {
  for (const double amount : {0.5, -0.5}) {
    const std::string parameters = R"("at": [0.25, 0.5], "radius": 0.3, "amount": )" + std::to_string(amount);
    const Raster heights = render(onLevelGround("circles", parameters), 129);
    EXPECT_EQ(heights.at(32, 64), amount);
    for (int y = 0; y < 129; ++y) {
      for (int x = 0; x < 129; ++x) {
        const double distance = std::hypot(x - 32, y - 64) / 128;
        ASSERT_NEAR(heights.at(x, y), amount * bump(distance, 0.3), distance > 0.3 ? 0 : 3e-7) << x << ", " << y;
      }
    }
  }
}

TEST(Circles, RaisingTheCountAddsOneAndKeepsTheRest) {
  Raster before = render(onLevelGround("circles", counted(0)), 65);
  EXPECT_EQ(before.max(), 0);
  for (int k = 0; k < 12; ++k) {
    const Raster after = render(onLevelGround("circles", counted(k + 1)), 65);
    for (int y = 0; y < 65; ++y) {
      for (int x = 0; x < 65; ++x) {
        const double distance = std::hypot(x / 64.0 - coordinate(-4, k, 0), y / 64.0 - coordinate(-4, k, 1));
        ASSERT_NEAR(after.at(x, y) - before.at(x, y), bump(distance, 0.08), 1e-6) << k << ": " << x << ", " << y;
      }
    }
    before = after;
  }
}

TEST(Stamps, TheBlockThatHoldsASampleChangesNoBit) {
  for (const std::string& document :
       {onLevelGround("faults", R"("softness": 0.03)"), onLevelGround("circles", R"("count": 200)")}) {
    const Raster whole = render(document, 513);
    const Raster window = render(document, Area{513, Window{249, 57, 19, 13}});
    for (int y = 0; y < 13; ++y) {
      for (int x = 0; x < 19; ++x) ASSERT_EQ(window.at(x, y), whole.at(x + 249, y + 57));
    }
  }
}

TEST(Stamps, BadParametersAreNamed) {
  const std::string filter = "/maps/height/filters/0/";
  EXPECT_TRUE(isRefused(onLevelGround("faults", counted(1000000)), filter + "count", "10,000"));
  EXPECT_TRUE(isRefused(onLevelGround("faults", R"("softness": -1)"), filter + "softness", "from 0"));
  EXPECT_TRUE(isRefused(onLevelGround("circles", R"("radius": 0)"), filter + "radius", "limit"));
  EXPECT_TRUE(isRefused(onLevelGround("circles", R"("at": [0.5])"), filter + "at", "[u, v]"));
}

}  // namespace
}  // namespace esker::testing
