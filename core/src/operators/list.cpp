#include "operators/list.h"

namespace esker {

#define ESKER_OPERATOR(name) extern const Operator name;
#include "operators/operators.inc"
#undef ESKER_OPERATOR

namespace {

#define ESKER_OPERATOR(name) &(name),
const Operator* const kOperators[] = {
#include "operators/operators.inc"
};
#undef ESKER_OPERATOR

}  // namespace

OperatorList allOperators() { return OperatorList(kOperators); }

}  // namespace esker
