#pragma once

#include "document/field.h"

namespace esker {

/// What the catalog calls a kind of field.
const char* kindName(Kind kind);

}  // namespace esker
