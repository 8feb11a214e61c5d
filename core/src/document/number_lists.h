// A drawing is nearly all lists of short decimals, on which a general JSON parser would spend a third of a render's time.
#pragma once

#include "document/json.h"

namespace esker {

/// Fills an empty list from the text after its opening bracket, and gives the place of the closing one. The text must
/// end in a zero byte. Unless it is all short decimals or lists of them, this changes nothing and gives `text` back.
const char* readNumberList(const char* text, Json& list);

}  // namespace esker
