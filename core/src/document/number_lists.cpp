#include "document/number_lists.h"

namespace esker {
namespace {

const char* pastSpaces(const char* at) {
  while (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t') ++at;
  return at;
}

/// Gives its end, or null. A short decimal is a quotient of two exact doubles, so one division rounds it as strtod would
/// (Clinger 1990).
const char* readShortDecimal(const char* at, Json::array_t& list) {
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
  if (wholeDigits == 0 || (wholeDigits > 1 && *first == '0') || at[-1] == '.' || at - first > kExactDigits) return nullptr;
  const auto whole = static_cast<int64_t>(digits);
  list.push_back(jsonNumber(static_cast<double>(isNegative ? -whole : whole) / divisor));
  return at;
}

/// Gives the place of the closing bracket, or null.
const char* readListItems(const char* at, Json::array_t& list, bool takesLists) {
  list.reserve(2);
  for (;; ++at) {
    at = pastSpaces(at);
    if (takesLists && *at == '[') {
      at = readListItems(at + 1, list.emplace_back(Json::value_t::array).get_ref<Json::array_t&>(), false);
      if (at != nullptr) ++at;
    } else {
      at = readShortDecimal(at, list);
    }
    if (at == nullptr) return nullptr;
    at = pastSpaces(at);
    if (*at != ',') return *at == ']' ? at : nullptr;
  }
}

}  // namespace

const char* readNumberList(const char* text, Json& list) {
  auto& items = list.get_ref<Json::array_t&>();
  const char* const end = readListItems(text, items, true);
  if (end == nullptr) items.clear();
  return end != nullptr ? end : text;
}

}  // namespace esker
