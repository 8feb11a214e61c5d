// A later release may add layers, and must not take names from the documents that use them.
#include "compile/layers.h"
#include "document/json.h"
#include "support.h"

namespace esker::testing {
namespace {

std::function<Built()> giving(float constant) {
  return [constant] { return Value(constant); };
}

TEST(Names, ANewBuiltInLayerGivesWayWhicheverIsDeclaredFirst) {
  Layers layers;
  layers.declare("curvature", LayerKind::mask, "", giving(1));
  layers.declareMap("curvature", "/maps/curvature", giving(2));
  layers.declareMap("map.road", "/maps/map.road", giving(3));
  layers.declare("map.road", LayerKind::mask, "", giving(4));
  layers.declare("map.bridge", LayerKind::mask, "", giving(5));
  layers.unlist("map.");
  Compiled compiled;
  layers.finish(compiled).finish();
  EXPECT_EQ(compiled.layer("curvature")->constant, 2);
  EXPECT_EQ(compiled.layer("map.road")->constant, 3);
  EXPECT_EQ(compiled.layer("map.bridge")->constant, 5);
  ASSERT_EQ(compiled.namedLayers.size(), 2U);
  for (const LayerInfo& layer : compiled.namedLayers) EXPECT_EQ(layer.kind, LayerKind::value) << layer.name;
}

TEST(Names, ANewPartOrOutputGivesWayAndKeepsItsPointer) {
  const Json json = readJson(R"({"name": "Rain"})");
  const Params rain(json, "/rain");
  Layers layers;
  layers.declareOutput(rain, {"debris", LayerKind::value, ""}, giving(1));
  layers.declarePart(rain, "change", LayerKind::value, giving(2));
  layers.declareMap("Rain.debris", "/maps/a", giving(3));
  layers.declareMap("Rain.change", "/maps/b", giving(4));
  Compiled compiled;
  layers.finish(compiled).finish();
  EXPECT_EQ(compiled.layer("/rain.debris")->constant, 1);
  EXPECT_EQ(compiled.layer("/rain.change")->constant, 2);
  EXPECT_EQ(compiled.layer("Rain.debris")->constant, 3);
  EXPECT_EQ(compiled.layer("Rain.change")->constant, 4);
}

TEST(Names, TwoOfADocumentsOwnLayersCannotShareOne) {
  const auto beside = [](const std::string& map) {
    return R"({"version": 1, "maps": {"height": {"name": "Land"}, ")" + map + R"(": {}}})";
  };
  EXPECT_TRUE(isRefused(beside("Land.own"), "/maps/Land.own", "Two layers"));
  EXPECT_TRUE(isRefused(beside("map.water"), "", "Two layers"));
}

TEST(Names, WhatIsUnknownMayBeNewer) {
  const std::string words = "may be newer than this Esker";
  EXPECT_TRUE(isRefused(withHeight(R"({"filters": [{"type": "geyser"}]})"), "/maps/height/filters/0/type", words));
  EXPECT_TRUE(isRefused(withHeight(R"({"tilt": 1})"), "/maps/height/tilt", words));
  EXPECT_TRUE(isRefused(withHeight(R"({"combine": "screen"})"), "/maps/height/combine", words));
  EXPECT_TRUE(isRefused(withHeight("{}", R"("scatter": [{"density": "sunshine"}])"), "/scatter/0/density", words));
}

TEST(Names, SlicesAndTheInputsOfCurvesAreLayers) {
  const std::string document = withHeight(R"({"source": {"type": "gradient"}, "curve": {"keys": [[0, 0], [1, 4]],
      "interpolation": "linear"}, "filters": [{"type": "cap", "mute": true,
      "mask": {"layer": "height", "points": [1, 3, null, null]}}]})");
  const auto firstRow = [&](const std::string& layer) {
    const Row samples = render(document, 5, layer).samples;
    return Row(samples.begin(), samples.begin() + 5);
  };
  EXPECT_EQ(firstRow("/maps/height/curve.input"), (Row{0, 0.25, 0.5, 0.75, 1}));
  EXPECT_EQ(firstRow("/maps/height/filters/0/mask.mask"), (Row{0, 0, 0.5, 1, 1}));
  for (const char* layer : {"/maps.mask", ".mask", "/maps/height/filters/1/mask.mask", "/seed.mask", "x.mask"}) {
    EXPECT_THROW(firstRow(layer), Error) << layer;
  }
}

}  // namespace
}  // namespace esker::testing
