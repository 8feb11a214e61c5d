#include "operators/tiles/bands.h"

namespace esker {

double cellPeriod(Context& context) { return context.wraps() ? context.document()["tiles"].number("cells") : 0; }

Value cellRandom(Context& context, Seed seed) {
  const double period = cellPeriod(context);
  const auto run = [seed, period](const Call& call) {
    const Block& block = call.block;
    const auto cellAt = [period](int64_t index, double position) {
      return period > 0 ? static_cast<int64_t>(position * period) : index;
    };
    for (int j = 0; j < block.rows; ++j) {
      const Seed row = seed.with(cellAt(block.y + j, block.v[j]));
      float* out = call.out + static_cast<ptrdiff_t>(j) * block.columns;
      for (int i = 0; i < block.columns; ++i) {
        out[i] = static_cast<float>(row.with(cellAt(block.x + i, block.u[i])).bits32() >> 8) * 0x1p-24F;
      }
    }
  };
  return Value(Op{.key = Key("cellRandom").add(seed).add(period), .range = {0, 1}, .nanoseconds = 3, .run = run});
}

Value bandOf(Context& context, Value value) {
  const Params& params = context.params;
  value = context.curved(value);
  if (params.has("jitter"))
    value = value + (2 * cellRandom(context, context.seed().with(-2)) - 1) * params.real("jitter");
  const auto count = static_cast<float>(context.document()["tiles"].list("entries").size());
  return clamp(floor(value * count), 0, count - 1);
}

}  // namespace esker
