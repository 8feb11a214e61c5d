// The document's ways to reshape values.
#pragma once

#include "document/params.h"
#include "program/value.h"

namespace esker {

Value trapezoid(const Value& input, const Params& points);
Value curve(const Value& input, const Params& curve);
/// Straight lines through the points (xs[k], ys[k]), and level beyond them. `xs` never falls.
Value polyline(const Value& input, const std::vector<double>& xs, const std::vector<double>& ys);
/// Joins them by the mode in the owner's `combine` field.
Value combine(const Params& owner, const Value& mask, const Value& shaped);

}  // namespace esker
