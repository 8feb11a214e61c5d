#include "program/arithmetic.h"
#include "program/draft_cache.h"
#include "program/rasterizer.h"
#include "support.h"

namespace esker::testing {
namespace {

TEST(Drafts, WorkOutWhatADragLeavesAloneOnlyTwice) {
  int runs = 0;
  const Value costly(Op{.key = Key("costly"), .nanoseconds = 20, .run = [&](const Call& call) {
                          ++runs;
                          for (size_t k = 0; k < call.block.samples(); ++k) call.out[k] = static_cast<float>(k);
                        }});
  const Lattice oneBlock{{-3, 5, 16, 2}, 64};
  Rasterizer rasterizer(1, 0);
  DraftCache cache;
  const auto draft = [&](float added, bool finishes) {
    Program program({layerOutput(costly + added, 0)});
    const auto recording = cache.adapt(program, oneBlock);
    if (!finishes) return;
    const auto check = [&](const Patch& patch) { EXPECT_EQ(patch.samples[31], 31 + added); };
    const BakedByKey none;
    for (Steps steps = rasterizer.rasterize(program, none, oneBlock, check); steps.advance();) {
    }
    if (recording) recording->isComplete = true;
  };
  draft(1, true);
  draft(2, false);
  for (const float added : {3.0F, 4.0F, 5.0F, 6.0F}) draft(added, true);
  EXPECT_EQ(runs, 2);
}

}  // namespace
}  // namespace esker::testing
