// Checks of single values, as people type them. Each gives the value in canonical form, or throws Error.
#pragma once

#include "document/json.h"

namespace esker {

/// Throws an Error that says what was expected and what was found.
[[noreturn]] void failExpecting(std::string_view expected, const Json& found, const std::string& path);

double checkNumber(const Json& value, Interval valid, const std::string& path);
double checkInteger(const Json& value, Interval valid, const std::string& path);
bool checkBoolean(const Json& value, const std::string& path);
const std::string& checkText(const Json& value, const std::string& path);
std::string checkColor(const Json& value, const std::string& path);
std::string_view checkChoice(const Json& value, const std::vector<std::string_view>& choices, const std::string& path);

/// A point or a range.
Json checkPair(const Json& value, const Field& field, const std::string& path);
Json checkTrapezoid(const Json& value, const std::string& path);
Json checkCurveKeys(const Json& value, const std::string& path);
Json checkStops(const Json& value, const std::string& path);

}  // namespace esker
