#include "compile/context.h"

namespace esker {

extern const Operator kConstantSource{
    .family = Family::source,
    .type = "constant",
    .title = "Constant",
    .help = "1 everywhere. With max it makes a level floor; with a max of 0 and multiply, it makes a biome.",
    .build = [](Context& /*context*/) { return Value(1); },
};

}  // namespace esker
