// A drawing is nearly all lists of short decimals, on which a general JSON parser would spend a third of a render's
// time. These read such lists, and leave all else to the parser. A text must end in a zero byte or in its bracket.
#pragma once

#include <span>

namespace esker {

const char* pastSpaces(const char* at);

struct NumberList {
  /// The place of the closing bracket. Null unless the list is of short decimals, and they all had room.
  const char* end = nullptr;
  size_t count = 0;
};

/// `text` follows the opening bracket.
NumberList readNumberList(const char* text, std::span<double> room);

}  // namespace esker
