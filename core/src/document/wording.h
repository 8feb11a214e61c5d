// The parts of error messages.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace esker {

/// Throws an Error whose message is the parts joined.
[[noreturn]] void fail(std::string_view path, std::initializer_list<std::string_view> parts);

std::string childPath(std::string_view path, std::string_view key);
std::string childPath(std::string_view path, size_t index);

/// In quotes, and shortened if it is long.
std::string inQuotes(std::string_view text);
/// Whole numbers get thousands separators.
std::string numeral(double value);
bool equalsIgnoringCase(std::string_view a, std::string_view b);

/// Follows the suggestion for a type, field, choice or layer that a later release might have.
inline constexpr std::string_view kMayBeNewer = " If it is spelt right, the document may be newer than this Esker.";

/// A sentence that offers the nearest of the valid words, and one that lists them.
std::string suggestion(std::string_view given, const std::vector<std::string_view>& valid);

}  // namespace esker
