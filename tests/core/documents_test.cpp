#include "document/json.h"
#include "support.h"

namespace esker::testing {
namespace {

std::string repeated(const std::string& text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

std::string withNoise(const std::string& fields) {
  return withHeight(R"({"source": {"type": "perlin", )" + fields + "}}");
}

std::string canonicalOf(const std::string& text) { return Document::parse(text).canonical(); }

TEST(Documents, ErrorsNameThePlaceAndTheRemedy) {
  EXPECT_TRUE(isRefused(withNoise(R"("octave": 6)"), "/maps/height/source/octave", "Did you mean \"octaves\""));
  EXPECT_TRUE(isRefused(withNoise(R"("octaves": 476)"), "/maps/height/source/octaves", "from 1 to 16"));
  EXPECT_TRUE(isRefused(withNoise(R"("octaves": 2.5)"), "/maps/height/source/octaves", "whole number"));
  EXPECT_TRUE(isRefused(withNoise(R"("scale": 0)"), "/maps/height/source/scale", "limit"));
  EXPECT_TRUE(isRefused(withNoise(R"("scale": "10,000")"), "/maps/height/source/scale", "ambiguous"));
  EXPECT_TRUE(isRefused(withNoise(R"("scale": 1, "scale": 2)"), "/maps/height/source/scale", "repeated"));
  EXPECT_TRUE(isRefused(withNoise(R"("revision": 2)"), "/maps/height/source/revision", "newer"));
  EXPECT_TRUE(isRefused(withHeight(R"({"children": [{"max": "big"}]})"), "/maps/height/children/0/max", "a number"));
  EXPECT_TRUE(isRefused(R"({"version": 2, "future": 1})", "/version", "newer"));
  EXPECT_TRUE(isRefused(R"({"version": 1, "maps": {"a/b": {}}})", "/maps/height", "needs a map"));
  EXPECT_TRUE(isRefused("{\n  \"version\": 1\n  \"maps\"", "", "line 3, column 8"));
  EXPECT_TRUE(isRefused(" \n", "", "empty"));
  EXPECT_TRUE(isRefused(R"({"seed": NaN})", "", R"("NaN" is not a number)"));
  EXPECT_TRUE(isRefused(R"({type: 1})", "", R"("type" is not a number)"));
  EXPECT_TRUE(isRefused("```json", "", "straight double quotes"));
  EXPECT_TRUE(isRefused(R"({"seed": 1e999})", "", "too large"));
}

TEST(Documents, NamesAndLayersAreChecked) {
  EXPECT_TRUE(isRefused(withHeight(R"({"name": "slope"})"), "/maps/height/name", "reserved"));
  EXPECT_TRUE(isRefused(withHeight(R"({"name": "A", "children": [{"name": "A"}]})"), "/maps/height/children/0/name",
                        "already"));
  EXPECT_TRUE(isRefused(withHeight(R"({"name": "Land", "filters": [{"type": "cap", "mask": "Lnad.own"}]})"),
                        "/maps/height/filters/0/mask", "Did you mean \"Land.own\""));
  EXPECT_TRUE(isRefused(R"({"version": 1, "maps": {"height": {"source": {"type": "layer", "layer": "wet"}},
                                                   "wet": {"source": {"type": "layer", "layer": "height"}}}})",
                        "/maps/wet/source/layer", R"("height" needs "wet" needs "height")"));
}

TEST(Documents, CyclesAreJudgedLayerByLayer) {
  EXPECT_NO_THROW(
      Document::parse(R"({"version": 1, "maps": {"steep": {"source": {"type": "slope", "layer": "Cut.input"}},
      "height": {"children": [{"name": "Child"}],
                 "filters": [{"type": "cap", "mask": "Child.mask"}, {"name": "Cut", "type": "cap", "mask": "steep"}]}}})"));
}

TEST(Documents, LimitsAreEnforced) {
  const auto nested = [](int depth) {
    return withHeight(repeated(R"({"children": [)", depth - 1) + "{}" + repeated("]}", depth - 1));
  };
  EXPECT_EQ(render(nested(64), 2).max(), 64);
  EXPECT_TRUE(isRefused(nested(65), "/maps/height" + repeated("/children/0", 64), "depth is 64"));
  EXPECT_THROW(Document::parse(repeated("[", 1000000)), Error);
  const auto wide = [](int nodes) { return withHeight(R"({"children": [)" + repeated("{},", nodes - 1) + "]}"); };
  EXPECT_NO_THROW(Document::parse(wide(2000)));
  EXPECT_TRUE(isRefused(wide(2001), "/maps/height/children/1999", "2,000"));
  EXPECT_TRUE(isRefused(withHeight("{}", R"("world": {"grid": 2050})"), "/world/grid", "2,049"));
  EXPECT_TRUE(isRefused(withHeight("{}", R"("biomes": [)" + repeated("{},", 65) + "]"), "/biomes", "64"));
  EXPECT_TRUE(isRefused(withHeight(R"({"curve": {"keys": [)" + repeated("[0, 0],", 257) + "]}}"),
                        "/maps/height/curve/keys", "256"));
  EXPECT_TRUE(isRefused(withHeight("{}") + std::string(size_t{2} << 20, ' '), "", "2 MB"));
  EXPECT_TRUE(isRefused(
      withHeight(R"({"filters": [)" + repeated(R"({"type": "smooth"},)", 70) + "]}", R"("world": {"grid": 2049})"),
      "/world/grid", "1 GB"));
}

TEST(Documents, AreAcceptedAsPeopleTypeThem) {
  const std::string clean = withNoise(R"("scale": 2.5, "shape": "ridged")");
  const std::string expected = canonicalOf(clean);
  std::string littleEndian = "\xFF\xFE";
  std::string bigEndian;
  for (const char letter : clean) {
    littleEndian += {letter, '\0'};
    bigEndian += {'\0', letter};
  }
  for (const std::string& typed :
       {"\xEF\xBB\xBF" + clean, littleEndian, bigEndian, "// Mine\r\n" + clean + "\r\n/* ends */",
        withNoise(R"("scale": 2.5, "shape": "RIDGED", /* , */)"), withNoise(R"("scale": "2.5", "shape": "Ridged")"),
        withNoise(R"("scale": "2,5", "shape": "ridged", "seed": -0)")}) {
    EXPECT_EQ(canonicalOf(typed), expected) << typed;
  }
}

TEST(Documents, DecimalsOfAnyLengthAreRoundedAsTheCLibraryRoundsThem) {
  const std::string digits = "90071992547409931415926535897932384626433832795028841971";
  for (size_t start = 0; start < 30; ++start) {
    for (size_t length = 1; length < 22; ++length) {
      const std::string typed = (start % 2 == 0 ? "-" : "") + std::to_string(start * start) + "." +
                                digits.substr(start, length) + (start % 5 == 4 ? "E-3" : "");
      ASSERT_EQ(readJson(typed).get<double>(), std::strtod(typed.c_str(), nullptr)) << typed;
    }
  }
}

TEST(Documents, CanonicalAndMinimalFormsRoundTrip) {
  const Document document = Document::parse(preset("hills-and-mountains"));
  EXPECT_EQ(canonicalOf(document.canonical()), document.canonical());
  EXPECT_EQ(canonicalOf(document.minimal()), document.canonical());
  EXPECT_EQ(Document::parse(withHeight(R"({"max": 1, "base": 0.1, "combine": "ADD"})", R"("seed": 0)")).minimal(),
            R"({"version":1,"maps":{"height":{"base":0.1}}})");
}

}  // namespace
}  // namespace esker::testing
