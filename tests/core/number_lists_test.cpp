// Lists of numbers are read past the JSON parser. Here the same texts are given to that parser alone.
#include "base/random.h"
#include "document/json.h"
#include "document/shapes.h"
#include "document/text.h"
#include "support.h"

namespace esker::testing {
namespace {

/// Gives whether the text is valid.
bool expectReadAsByTheParser(const std::string& text) {
  const std::string strict = toStrictJson(text);
  std::string fault;
  Json expected;
  try {
    expected = Json::parse(strict);
  } catch (const Json::parse_error& error) {
    fault = "not valid JSON at " + lineAndColumn(strict, error.byte - 1) + ":";
  } catch (const Json::out_of_range&) {
    fault = "too large";
  }
  if (!fault.empty()) {
    EXPECT_TRUE(isRefused(text, "", fault)) << text;
    return false;
  }
  EXPECT_TRUE(readJson(text) == expected) << text;
  return true;
}

TEST(NumberLists, OddAndBadNumbersAreTakenAsTheParserTakesThem) {
  for (const std::string number : {"0",
                                   "-0",
                                   "-0.0",
                                   "0.10",
                                   "1e3",
                                   "1E-3",
                                   "1e999",
                                   "123456789012345",
                                   "1234567890123456",
                                   "0.1234567890123",
                                   "0.12345678901234567",
                                   "36893488147419103232",
                                   "",
                                   "-",
                                   "+1",
                                   "--1",
                                   "01",
                                   "-01",
                                   "00.5",
                                   ".5",
                                   "-.5",
                                   "1.",
                                   "1..2",
                                   "1.2.3",
                                   "1e",
                                   "1 2",
                                   "0x10",
                                   "NaN",
                                   "null",
                                   "\"1\"",
                                   "[]",
                                   "[[1]]",
                                   "[1",
                                   "1]"}) {
    expectReadAsByTheParser("[" + number + "]");
    expectReadAsByTheParser("{\"a\": [[1, 2],\n [3.5, 4]], \"b\": [[0.5, " + number + "], [6, 7]]}");
    expectReadAsByTheParser("[[1, 2],\n[" + number);
  }
}

TEST(NumberLists, EveryTypoGivesTheParsersValueOrItsPlace) {
  const std::string text = "{\"a\": [[0.25, -10], [3,4.5 ],\r\n\t[6]], \"b\": [7, 80], \"c\": [[9], 1]}";
  int valid = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    valid += expectReadAsByTheParser(std::string(text).erase(at, 1)) ? 1 : 0;
    expectReadAsByTheParser(text.substr(0, at + 1));
    for (const char letter : std::string_view("[],-.05e \n")) {
      valid += expectReadAsByTheParser(std::string(text).insert(at, 1, letter)) ? 1 : 0;
    }
  }
  EXPECT_GT(valid, 100);
}

/// The canonical and minimal forms and the heights, or else the fault.
std::string outcomeOfPoints(const std::string& points) {
  try {
    const Document document =
        Document::parse(withHeight(R"({"filters": [{"type": "ridge", "shape": "It", "width": 3000}]})",
                                   R"("shapes": {"It": {"points": )" + points + "}}"));
    return document.canonical() + document.minimal() + Json(Engine(1).render(document, {3})).dump();
  } catch (const Error& error) {
    return error.path() + ": " + error.what();
  }
}

TEST(NumberLists, PointsKeptAsTextAreTakenLikeListedOnes) {
  const auto shapeOf = [](const std::string& points) { return R"({"shapes": {"It": {"points": )" + points + "}}}"; };
  ASSERT_TRUE(readJson(shapeOf("[[0.25, 0.5]]"))["shapes"]["It"]["points"].is_binary());
  ASSERT_TRUE(readJson(shapeOf("[[25e-2, 0.5]]"))["shapes"]["It"]["points"].is_array());
  std::string most;
  for (int k = 1; k < limits::kShapePoints; ++k) most += ",[1,1]";
  std::vector<std::string> endings{"", " ,\n[ 0.50 , -0 ] ", most, most + ",[1,1]"};
  for (const std::string point :
       {"[1,1,1]", "[1,1,0.5,2]", "[1,1,0,100]", "[1]", "[]", "1", "[1,1,1,1,1]", "[1,1,-1]", "[1,1,1,100.5]",
        "[10000001,1]", "[1,200]", "[1,\"1\"]", "[1,null]", "[1,01]", "[1,1][1,1]"}) {
    endings.push_back("," + point);
  }
  for (const std::string& ending : endings) {
    EXPECT_EQ(outcomeOfPoints("[[0.250, 0.5]" + ending + "]"), outcomeOfPoints("[[25e-2, 0.5]" + ending + "]"));
  }
  for (const std::string rest : {"]]", ", \"closed\": ?"}) {
    EXPECT_FALSE(expectReadAsByTheParser(shapeOf("[[1, 2],\n[3, 4]]" + rest)));
  }
}

TEST(NumberLists, DecimalsAreRoundedAsTheParserRoundsThem) {
  for (int k = 0; k < 2000; ++k) {
    const std::string digits = std::to_string(Seed(k).with(0).bits() | uint64_t{1} << 63).substr(0, 2 + k % 14);
    const size_t point = 1 + k / 14 % (digits.size() - 1);
    const std::string sign = k % 3 == 0 ? "-" : "";
    EXPECT_TRUE(expectReadAsByTheParser("[" + sign + digits.substr(0, point) + "." + digits.substr(point) + "]"));
  }
}

}  // namespace
}  // namespace esker::testing
