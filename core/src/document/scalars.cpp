#include "document/scalars.h"

#include <cmath>

#include "document/wording.h"
#include "esker/error.h"

namespace esker {
namespace {

constexpr std::string_view kDigits = "0123456789";

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// As in 10,000, which is ten in half of the world.
bool mayBeThousands(std::string_view digits) {
  const size_t comma = digits.find_first_not_of(kDigits);
  return comma >= 1 && comma <= 3 && digits[0] != '0' && digits[comma] == ',' && digits.size() == comma + 4 &&
         digits.find_first_not_of(kDigits, comma + 1) == std::string_view::npos;
}

double numberInQuotes(const Json& value, const std::string& path) {
  std::string_view typed = trimmed(value.get_ref<const std::string&>());
  const bool isNegative = typed.starts_with('-');
  if (isNegative || typed.starts_with('+')) typed.remove_prefix(1);
  if (mayBeThousands(typed)) {
    fail(path, {inQuotes(typed), " is ambiguous: its comma could mark thousands or decimals. ",
                "Write it without the comma, or with a decimal point."});
  }
  if (typed.find_first_not_of("0123456789.,eE+-") != std::string_view::npos || typed.starts_with('-')) {
    failExpecting("a number", value, path);
  }
  while (typed.size() > 1 && typed[0] == '0' && kDigits.find(typed[1]) != std::string_view::npos)
    typed.remove_prefix(1);
  std::string strict(typed);
  std::replace(strict.begin(), strict.end(), ',', '.');
  if (strict.starts_with('.')) strict.insert(0, "0");
  try {
    const auto magnitude = readJson(strict).get<double>();
    return isNegative ? -magnitude : magnitude;
  } catch (const Error&) {
    failExpecting("a number", value, path);
  }
}

void expectArray(const Json& value, size_t length, std::string_view shape, const std::string& path) {
  if (!value.is_array() || value.size() != length) failExpecting(shape, value, path);
}

}  // namespace

void failExpecting(std::string_view expected, const Json& found, const std::string& path) {
  const std::string description = found.is_string()   ? inQuotes(found.get_ref<const std::string&>())
                                  : found.is_array()  ? "a list of " + numeral(static_cast<double>(found.size()))
                                  : found.is_object() ? "an object"
                                                      : found.dump();
  fail(path, {"Expected ", expected, ", but found ", description, "."});
}

double checkNumber(const Json& value, Interval valid, const std::string& path) {
  if (!value.is_number() && !value.is_string()) failExpecting("a number", value, path);
  const double number = value.is_string() ? numberInQuotes(value, path) : value.get<double>();
  if (number < valid.min || number > valid.max) {
    const std::string_view key = std::string_view(path).substr(path.rfind('/') + 1);
    const bool isNamed = key.find_first_not_of(kDigits) != std::string_view::npos;
    fail(path, {isNamed ? inQuotes(key) : "This number", " is ", numeral(number),
                ", which is past the limit: it must be from ", numeral(valid.min), " to ", numeral(valid.max), "."});
  }
  return number;
}

double checkInteger(const Json& value, Interval valid, const std::string& path) {
  const double number = checkNumber(value, valid, path);
  if (number != std::floor(number)) failExpecting("a whole number", value, path);
  return number;
}

bool checkBoolean(const Json& value, const std::string& path) {
  if (value.is_boolean()) return value.get<bool>();
  const std::string_view word = value.is_string() ? trimmed(value.get_ref<const std::string&>()) : "";
  if (!equalsIgnoringCase(word, "true") && !equalsIgnoringCase(word, "false")) {
    failExpecting("true or false", value, path);
  }
  return equalsIgnoringCase(word, "true");
}

const std::string& checkText(const Json& value, const std::string& path) {
  if (!value.is_string()) failExpecting("text in quotes", value, path);
  return value.get_ref<const std::string&>();
}

std::string checkColor(const Json& value, const std::string& path) {
  const std::string_view typed = value.is_string() ? trimmed(value.get_ref<const std::string&>()) : "";
  if ((typed.size() != 7 && typed.size() != 4) || typed[0] != '#' ||
      typed.find_first_not_of("0123456789abcdefABCDEF", 1) != std::string_view::npos) {
    failExpecting("a colour such as \"#6a994e\"", value, path);
  }
  std::string color = "#";
  for (const char digit : typed.substr(1)) color.append(typed.size() == 4 ? 2 : 1, static_cast<char>(digit | 0x20));
  return color;
}

std::string_view checkChoice(const Json& value, const std::vector<std::string_view>& choices, const std::string& path) {
  const std::string_view typed = trimmed(checkText(value, path));
  for (const std::string_view choice : choices) {
    if (equalsIgnoringCase(typed, choice)) return choice;
  }
  fail(path, {inQuotes(typed), " is not known here. ", suggestion(typed, choices), kMayBeNewer});
}

Json checkPair(const Json& value, const Field& field, const std::string& path) {
  const bool isRange = field.kind == Kind::range;
  expectArray(value, 2, isRange ? "two numbers, [low, high]" : "two numbers, [u, v]", path);
  Json pair(Json::value_t::array);
  for (size_t i = 0; i < 2; ++i) pair.push_back(jsonNumber(checkNumber(value[i], field.valid, childPath(path, i))));
  if (isRange && pair[0].get<double>() > pair[1].get<double>()) {
    fail(path, {"The low end of this range is above its high end. Swap them."});
  }
  return pair;
}

Json checkTrapezoid(const Json& value, const std::string& path) {
  expectArray(value, 4, "a trapezoid of four numbers, [a, b, c, d]", path);
  Json points(Json::value_t::array);
  double previous = kAnyValue.min;
  for (size_t i = 0; i < 4; ++i) {
    const std::string pointPath = childPath(path, i);
    if (value[i].is_null()) {
      if (!value[i ^ 1].is_null()) fail(pointPath, {"An open side needs null in both of its points."});
      points.push_back(nullptr);
      continue;
    }
    const double point = checkNumber(value[i], kAnyValue, pointPath);
    if (point < previous) {
      fail(path, {"A trapezoid's points must be ascending, but ", numeral(point), " follows ", numeral(previous), "."});
    }
    points.push_back(jsonNumber(previous = point));
  }
  return points;
}

Json checkCurveKeys(const Json& value, const std::string& path) {
  if (!value.is_array() || value.empty()) failExpecting("a list of keys, such as [[0, 0], [1, 1]]", value, path);
  if (value.size() > limits::kCurveKeys) fail(path, {"This curve has more keys than the limit of 256."});
  Json keys(Json::value_t::array);
  for (const Json& typed : value) {
    const std::string keyPath = childPath(path, keys.size());
    expectArray(typed, typed.size() == 4 ? 4 : 2, "a key, [x, y] or [x, y, slopeIn, slopeOut]", keyPath);
    Json key(Json::value_t::array);
    for (const Json& number : typed) {
      key.push_back(jsonNumber(checkNumber(number, kAnyValue, childPath(keyPath, key.size()))));
    }
    if (!keys.empty() && key[0].get<double>() <= keys.back()[0].get<double>()) {
      fail(keyPath, {"A curve's keys must be strictly ascending in x. Move this one past the one before it."});
    }
    keys.push_back(std::move(key));
  }
  return keys;
}

Json checkStops(const Json& value, const std::string& path) {
  if (!value.is_array() || value.empty()) {
    failExpecting(R"(a list of stops, such as [[0, "#3b6b3a"], [1, "#f4f6f8"]])", value, path);
  }
  if (value.size() > limits::kRampStops) fail(path, {"This ramp has more stops than the limit of 256."});
  Json stops(Json::value_t::array);
  double previous = kAnyValue.min;
  for (const Json& typed : value) {
    const std::string stopPath = childPath(path, stops.size());
    expectArray(typed, 2, "a stop, [value, colour]", stopPath);
    const double at = checkNumber(typed[0], kAnyValue, childPath(stopPath, "0"));
    if (at < previous) {
      fail(stopPath, {"A ramp's stops must be ascending, but ", numeral(at), " follows ", numeral(previous), "."});
    }
    Json stop(Json::value_t::array);
    stop.push_back(jsonNumber(previous = at));
    stop.push_back(checkColor(typed[1], childPath(stopPath, "1")));
    stops.push_back(std::move(stop));
  }
  return stops;
}

}  // namespace esker
