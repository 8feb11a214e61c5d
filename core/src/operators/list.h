#pragma once

#include "document/operator.h"

namespace esker {

/// Those of operators.inc.
OperatorList allOperators();

}  // namespace esker
