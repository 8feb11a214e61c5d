#include <bit>

#include "support.h"

namespace esker::testing {
namespace {

constexpr const char* kRamp = R"({"source": {"type": "gradient"}})";

Row rowOf(const std::string& document, const std::string& layer) {
  return render(document, Area{5, Window{0, 2, 5, 1}}, layer).samples;
}

TEST(Biomes, LaterRulesPaintOverEarlierOnes) {
  const std::string document = withHeight(kRamp, R"("biomes": [{"name": "A"},
      {"name": "B", "when": [{"layer": "height", "points": [0, 0.5, null, null]}]},
      {"name": "C", "when": [{"layer": "height", "points": [0.5, 1, null, null]}, {"layer": "height", "points": [null, null, 0.75, 1.25]}]}])");
  EXPECT_EQ(rowOf(document, "B.coverage"), (Row{0, 0.5, 1, 1, 1}));
  EXPECT_EQ(rowOf(document, "A.weight"), (Row{1, 0.5, 0, 0, 0}));
  EXPECT_EQ(rowOf(document, "B.weight"), (Row{0, 0.5, 1, 0.5, 0.5}));
  EXPECT_EQ(rowOf(document, "C.weight"), (Row{0, 0, 0, 0.5, 0.5}));
  EXPECT_EQ(rowOf(document, "biome"), (Row{0, 1, 1, 2, 2}));
}

TEST(Biomes, TheFiveStandardLevelsSumToOne) {
  const std::string document =
      withHeight(R"({"source": {"type": "perlin", "octaves": 4}})", R"("world": {"grid": 65})");
  Row total(size_t{65} * 65);
  for (const std::string name : {"Water", "Sand", "Grass", "Rock", "Snow"}) {
    const Raster weight = render(document, 65, name + ".weight");
    EXPECT_EQ(weight.max(), 1) << name;
    std::ranges::transform(total, weight.samples, total.begin(), std::plus());
  }
  for (const float sum : total) ASSERT_NEAR(sum, 1, 1e-6);
}

TEST(Biomes, CliffsRiseFromOneToTwoMetresPerMetre) {
  for (const auto& [metres, weight] : std::map<int, double>{{1000, 0}, {1500, 0.5}, {2000, 1}}) {
    const std::string document =
        withHeight(kRamp, R"("world": {"size": 1000, "height": )" + std::to_string(metres) + R"(},
        "biomes": [{"name": "Grass"}, {"name": "Cliff", "when": [{"layer": "slope", "points": [1, 2, null, null]}]}])");
    for (const float found : rowOf(document, "Cliff.weight")) EXPECT_NEAR(found, weight, 1e-4);
  }
}

/// Five pixels, over heights from 0 to 1.
std::vector<uint32_t> colorsOf(const std::string& biomes) {
  const Document document = Document::parse(withHeight(kRamp, R"("biomes": )" + biomes));
  std::vector<uint32_t> pixels;
  Engine engine;
  const auto job = engine.startRender(document, {{5, Window{0, 0, 5, 1}}, {}, {"map"}}, [&](const Patch& patch) {
    for (int i = 0; i < patch.width; ++i) pixels.push_back(std::bit_cast<uint32_t>(patch.samples[i]));
  });
  while (!job->step()) {
  }
  return pixels;
}

TEST(Biomes, TheColourMapMixesColoursByWeightAndTint) {
  EXPECT_EQ(colorsOf(R"([
      {"color": "#c80000", "tint": {"layer": "height", "color": "#c8c800", "amount": 0.5}},
      {"color": "#0000ff", "when": [{"layer": "height", "points": [0.5, 1, null, null]}]}])"),
            (std::vector<uint32_t>{0xFF0000C8, 0xFF0019C8, 0xFF0032C8, 0xFF802664, 0xFFFF0000}));
}

std::string rampedBiome(const std::string& stops, const std::string& rest = "") {
  return R"([{"color": "#fff", "ramp": {"layer": "height", "stops": )" + stops + "}" + rest + "}]";
}

TEST(Biomes, ARampBlendsBetweenItsStopsAndHoldsBeyondThem) {
  EXPECT_EQ(colorsOf(rampedBiome(R"([[0.25, "#c80000"], [0.75, "#0064c8"]])")),
            (std::vector<uint32_t>{0xFF0000C8, 0xFF0000C8, 0xFF643264, 0xFFC86400, 0xFFC86400}));
  EXPECT_EQ(colorsOf(rampedBiome(R"([[0.3, "#123"]])")), std::vector<uint32_t>(5, 0xFF332211));
}

TEST(Biomes, TwoStopsAtOneValueMakeASharpEdge) {
  EXPECT_EQ(colorsOf(rampedBiome(R"([[0, "#000"], [0.5, "#c80000"], [0.5, "#0000c8"], [1, "#000"]])")),
            (std::vector<uint32_t>{0xFF000000, 0xFF000064, 0xFFC80000, 0xFF640000, 0xFF000000}));
}

TEST(Biomes, ARampTakesATint) {
  EXPECT_EQ(
      colorsOf(rampedBiome(R"([[0, "#c80000"]])", R"(, "tint": {"layer": "height", "color": "#00c800", "amount": 1})")),
      (std::vector<uint32_t>{0xFF0000C8, 0xFF003296, 0xFF006464, 0xFF009632, 0xFF00C800}));
}

TEST(Biomes, LegendsShowARampAsTheMeanOfItsStops) {
  const std::string document = withHeight(kRamp, R"("biomes": )" + rampedBiome(R"([[0, "#c80000"], [1, "#0064c8"]])"));
  EXPECT_NE(Document::parse(document).describe().find(R"("color":"#643264")"), std::string::npos);
}

TEST(Biomes, ABadRampIsRefusedAtItsFault) {
  const auto with = [](const std::string& stops) { return withHeight(kRamp, R"("biomes": )" + rampedBiome(stops)); };
  EXPECT_TRUE(isRefused(with("[]"), "/biomes/0/ramp/stops", "a list of stops"));
  EXPECT_TRUE(isRefused(with(R"(["#fff"])"), "/biomes/0/ramp/stops/0", "[value, colour]"));
  EXPECT_TRUE(isRefused(with(R"([["#fff", 0]])"), "/biomes/0/ramp/stops/0/0", "a number"));
  EXPECT_TRUE(isRefused(with(R"([[0, "green"]])"), "/biomes/0/ramp/stops/0/1", "a colour"));
  EXPECT_TRUE(isRefused(with(R"([[1, "#fff"], [0, "#000"]])"), "/biomes/0/ramp/stops/1", "ascending"));
  EXPECT_TRUE(isRefused(withHeight(kRamp, R"("biomes": [{"ramp": {"layer": "hieght", "stops": [[0, "#fff"]]}}])"),
                        "/biomes/0/ramp/layer", "height"));
}

}  // namespace
}  // namespace esker::testing
