#include "support.h"

namespace esker::testing {
namespace {

std::string wrappedWith(const std::string& height, const std::string& rest = "", const char* wrap = "true") {
  return withHeight(height, std::string(R"("world": {"size": 2048, "seaLevel": 0.3, "wrap": )") + wrap + "}" + rest);
}

/// How sharply the ground bends across the map's edges, over how sharply it does across the lines beside them.
double seamOf(const std::string& document, const std::string& layer = "height") {
  constexpr int kSide = 256;
  double worst = 0;
  for (const bool isColumn : {true, false}) {
    const Window strip = isColumn ? Window{-12, 0, 25, kSide} : Window{0, -12, kSide, 25};
    const Raster ground = render(document, {kSide + 1, strip}, layer);
    std::vector<double> bends(25);
    for (int line = 1; line < 24; ++line) {
      for (int k = 0; k < kSide; ++k) {
        const auto at = [&](int across) { return isColumn ? ground.at(across, k) : ground.at(k, across); };
        bends[line] += std::abs(at(line - 1) - 2 * at(line) + at(line + 1));
      }
    }
    const double beside = std::max(*std::max_element(&bends[1], &bends[11]), *std::max_element(&bends[13], &bends[24]));
    worst = std::max(worst, std::max(bends[11], bends[12]) / beside);
  }
  return worst;
}

const std::string kWrapEroded = R"({"source": {"type": "simplex", "scale": 2.6, "octaves": 3}, "filters": [
    {"type": "hydraulic", "revision": 2, "cell": 16, "largest": 256}, {"type": "thermal", "revision": 2, "cell": 16},
    {"type": "rivers", "revision": 2}]})";
const std::string kAcrossTheCorner = R"(, "shapes": {"line": {"points": [[0.8, 0.7], [1.05, 0.95], [1.3, 1.1]]}})";

TEST(Wrap, NoiseOfAnyScaleMeetsItself) {
  for (const std::string type : {"perlin", "simplex", "cellular"}) {
    for (const std::string more : {R"("scale": 0.3)", R"("scale": 4.4, "octaves": 3, "lacunarity": 2.3)",
                                   R"("scale": 3.3, "warp": {"amplitude": 1.5, "scale": 1.7})"}) {
      std::string height = R"({"offset": [-7.3, 0.6], "source": {"type": ")" + type;
      height += R"(", )" + more + "}}";
      EXPECT_LT(seamOf(wrappedWith(height)), 1.5) << type << more;
    }
  }
}

TEST(Wrap, TheMeasureSeesASeam) {
  EXPECT_GT(seamOf(wrappedWith(R"({"source": {"type": "perlin"}, "filters": [
      {"type": "blend", "source": {"type": "gradient"}, "max": 0.01, "combine": "add"}]})")),
            5);
}

TEST(Wrap, NoiseIsAsBoldAtTheEdgesAsInTheMiddle) {
  const std::string document = wrappedWith(R"({"source": {"type": "perlin", "scale": 200}})");
  const double edge = render(document, {1025, Window{-8, 0, 16, 1024}}).deviation();
  EXPECT_NEAR(edge / render(document, {1025, Window{300, 0, 16, 1024}}).deviation(), 1, 0.1);
}

TEST(Wrap, ErodedGroundEqualsItselfOneMapOverAndHasNoSeam) {
  const std::string document = wrappedWith(kWrapEroded);
  Engine engine;
  const Document parsed = Document::parse(document);
  for (const char* layer : {"height", "slope", "map.river", "map.waterLevel"}) {
    const Row here = engine.render(parsed, {100, Window{-20, -30, 120, 110}}, layer);
    EXPECT_TRUE(sameBits(here, engine.render(parsed, {100, Window{79, -30 - 99000, 120, 110}}, layer))) << layer;
    EXPECT_GT(std::ranges::max(here), std::ranges::min(here)) << layer;
  }
  EXPECT_LT(seamOf(document), 1.5);
}

TEST(Wrap, DunesBedsAndOtherProcessesMeetThemselves) {
  EXPECT_LT(seamOf(wrappedWith(R"({"offset": [0.3, 0], "source": {"type": "dunes", "angle": 33}})")), 1.5);
  for (const std::string filter :
       {R"("strata", "dip": 17, "angle": 33)", R"("glacier")", R"("coast")", R"("snow", "cell": 16, "depth": 20)"}) {
    const std::string hills = R"({"source": {"type": "simplex", "scale": 3, "octaves": 2}, "filters": [{"type": )";
    EXPECT_LT(seamOf(wrappedWith(hills + filter + "}]}")), 1.5) << filter;
  }
}

TEST(Wrap, WhatIsDrawnOrPlacedOverAnEdgeComesBackInOnTheOtherSide) {
  for (const std::string filter : {
           R"({"type": "ridge", "shape": "line", "width": 300})",
           R"({"type": "blend", "source": {"type": "shape", "shape": "line"}})",
           R"({"type": "stream", "shape": "line", "width": 40})",
           R"({"type": "circles", "at": [0.98, 1.03]})",
           R"({"type": "blend", "source": {"type": "place", "layer": "Flat.own", "at": [1, 0.9], "size": [0.3, 0.4],
               "rotation": 20, "fade": 0.2}})",
       }) {
    const std::string height = R"({"name": "Flat", "source": {"type": "constant"}, "filters": [)" + filter + "]}";
    const Area corner{129, Window{100, 100, 60, 60}};
    const Raster endless = render(wrappedWith(height, kAcrossTheCorner, "false"), corner);
    const Raster wrapped = render(wrappedWith(height, kAcrossTheCorner), corner);
    EXPECT_GT(endless.deviation(), 0) << filter;
    for (size_t k = 0; k < endless.samples.size(); ++k)
      ASSERT_NEAR(wrapped.samples[k], endless.samples[k], 1e-5) << filter;
  }
}

TEST(Wrap, StampsAndWarpsMeetThemselves) {
  EXPECT_LT(seamOf(wrappedWith(R"({"name": "Form", "source": {"type": "perlin", "scale": 2}, "filters": [
      {"type": "blend", "source": {"type": "stamps", "layer": "Form.own", "spacing": 300}}, {"type": "warp"}]})")),
            1.5);
}

TEST(Wrap, TilesRepeat) {
  for (const std::string type : {"weighted", "noise", "improved"}) {
    const std::string document = wrappedWith(
        "{}", R"(, "tiles": {"cells": 37, "entries": [{}, {}, {}], "provider": {"type": ")" + type + R"("}})");
    const Raster here = tiles(document, {-5, 20, 50, 30});
    EXPECT_EQ(here.samples, tiles(document, {32, 20 - 74, 50, 30}).samples) << type;
    EXPECT_GT(here.max(), here.min()) << type;
  }
}

TEST(Wrap, ObjectsRepeatAndKeepTheirSpacingAcrossTheEdge) {
  const std::string document = wrappedWith(R"({"source": {"type": "perlin"}})", R"(, "scatter": [{"spacing": 90}])");
  const auto objects = placedObjects(document, {65, Window{0, 0, 129, 65}});
  int twins = 0;
  for (const PlacedObject& a : objects) {
    for (const PlacedObject& b : objects) {
      ASSERT_TRUE(&a == &b || std::hypot(a.u - b.u, a.v - b.v) * 2048 >= 90);
      twins += std::hypot(a.u + 1 - b.u, a.v - b.v) < 1e-12 && a.sizeMetres == b.sizeMetres ? 2 : 0;
    }
  }
  EXPECT_GT(twins, 200);
  EXPECT_EQ(twins, std::ssize(objects));
}

TEST(Wrap, FiltersOnTheGridSayWhatToUseInstead) {
  for (const std::string type : {"hydraulic", "thermal", "rivers", "smooth", "deposit"}) {
    const std::string height = R"({"source": {"type": "perlin"}, "filters": [{"type": ")" + type + R"("}]})";
    const char* advice = type == "smooth" ? "blur" : type == "deposit" ? "circles" : "revision 2";
    EXPECT_TRUE(isRefused(wrappedWith(height), "/maps/height/filters/0", advice));
  }
}

}  // namespace
}  // namespace esker::testing
