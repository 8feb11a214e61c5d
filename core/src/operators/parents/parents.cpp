// The ways in which a node turns its parent's own value into its mask.
#include "compile/context.h"
#include "program/shaping.h"

namespace esker {
namespace {

constexpr Field kTrapezoidFields[] = {
    field::trapezoid("The mask rises from the first point to the second, and falls from the third to the fourth."),
};
constexpr Field kCurveFields[] = {field::curve("Maps the parent's value to the mask.").required()};

}  // namespace

extern const Operator kPassthroughParent{
    .family = Family::parent,
    .type = "passthrough",
    .title = "Pass through",
    .help = "The parent's value as it is. Among siblings that add, only one should pass it through.",
    .build = [](Context& context) { return context.input; },
};

extern const Operator kZeroParent{
    .family = Family::parent,
    .type = "zero",
    .title = "Zero",
    .help = "Leaves the parent out, so that it is not counted twice.",
    .build = [](Context& /*context*/) { return Value(0); },
};

extern const Operator kInvertParent{
    .family = Family::parent,
    .type = "invert",
    .title = "Invert",
    .help = "1 minus the parent's value.",
    .build = [](Context& context) { return 1 - context.input; },
};

extern const Operator kTrapezoidParent{
    .family = Family::parent,
    .type = "trapezoid",
    .title = "Trapezoid",
    .help = "1 where the parent's value lies in a band, with straight ramps to 0.",
    .fields = kTrapezoidFields,
    .build = [](Context& context) { return trapezoid(context.input, context.params["points"]); },
};

extern const Operator kCurveParent{
    .family = Family::parent,
    .type = "curve",
    .title = "Curve",
    .help = "The parent's value through a curve, which avoids the creases at a trapezoid's corners.",
    .fields = kCurveFields,
    .build = [](Context& context) { return curve(context.input, context.params["curve"]); },
};

}  // namespace esker
