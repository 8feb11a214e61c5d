#include "operators/tiles/bands.h"

namespace esker {

Value cellRandom(Seed seed) {
  const auto run = [seed](const Call& call) {
    const Block& block = call.block;
    for (int j = 0; j < block.rows; ++j) {
      const Seed row = seed.with(block.y + j);
      float* out = call.out + static_cast<ptrdiff_t>(j) * block.columns;
      for (int i = 0; i < block.columns; ++i)
        out[i] = static_cast<float>(row.with(block.x + i).bits32() >> 8) * 0x1p-24F;
    }
  };
  return Value(Op{.key = Key("cellRandom").add(seed), .range = {0, 1}, .nanoseconds = 3, .run = run});
}

Value bandOf(Context& context, Value value) {
  const Params& params = context.params;
  value = context.curved(value);
  if (params.has("jitter")) value = value + (2 * cellRandom(context.seed().with(-2)) - 1) * params.real("jitter");
  const auto count = static_cast<float>(context.document()["tiles"].list("entries").size());
  return clamp(floor(value * count), 0, count - 1);
}

}  // namespace esker
