#include "document/number_lists.h"

#include <cstdint>

namespace esker {
namespace {

/// Gives its end, or null. A short decimal is a quotient of two exact doubles, so one division rounds it as strtod
/// would (Clinger 1990).
const char* readShortDecimal(const char* at, double& number) {
  constexpr int kExactDigits = 15;
  const bool isNegative = *at == '-';
  if (isNegative) ++at;
  const char* const first = at;
  const char* point = nullptr;
  uint64_t digits = 0;
  double divisor = 1;
  for (; (*at >= '0' && *at <= '9') || (*at == '.' && point == nullptr); ++at) {
    if (*at == '.') {
      point = at;
      continue;
    }
    digits = 10 * digits + (*at - '0');
    if (point != nullptr) divisor *= 10;
  }
  const ptrdiff_t wholeDigits = (point != nullptr ? point : at) - first;
  const bool isWellFormed = wholeDigits > 0 && (wholeDigits == 1 || *first != '0') && at[-1] != '.';
  if (!isWellFormed || at - first > kExactDigits) return nullptr;
  const auto whole = static_cast<int64_t>(digits);
  number = static_cast<double>(isNegative ? -whole : whole) / divisor;
  return at;
}

}  // namespace

const char* pastSpaces(const char* at) {
  while (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t') ++at;
  return at;
}

NumberList readNumberList(const char* text, std::span<double> room) {
  size_t count = 0;
  for (double& number : room) {
    text = readShortDecimal(pastSpaces(text), number);
    if (text == nullptr) break;
    ++count;
    text = pastSpaces(text);
    if (*text == ']') return {text, count};
    if (*text++ != ',') break;
  }
  return {};
}

}  // namespace esker
