#include "program/draft_cache.h"

#include <cstring>

namespace esker {
namespace {

constexpr int64_t kMostKeptSamples = 1 << 22;
/// Cheaper work is not worth the copying.
constexpr double kLeastKeptNanoseconds = 3;

/// Blocks start at whole groups of lanes, so padded rows have room for their padding too.
size_t keptStride(const Window& window) { return padToLanes(static_cast<int>(window.width)); }

void copyKept(DraftCache::Kept& kept, const Window& window, const Call& call, bool records) {
  const Block& block = call.block;
  for (int j = 0; j < block.rows; ++j) {
    float* const stored = &kept.samples[(block.y - window.y + j) * keptStride(window) + (block.x - window.x)];
    float* const row = call.out + static_cast<ptrdiff_t>(j) * block.columns;
    std::memcpy(records ? stored : row, records ? row : stored, block.columns * sizeof(float));
  }
}

}  // namespace

DraftCache::Slot& DraftCache::slotFor(const Lattice& lattice) {
  const Key key =
      Key().addBytes(lattice.window).add(lattice.divisor).add(lattice.shift).add(lattice.mirrorMargin ? 1 : 0);
  Slot* chosen = slots_.data();
  for (Slot& slot : slots_) {
    if (slot.lattice == key || (chosen->lattice != key && slot.lastUse < chosen->lastUse)) chosen = &slot;
  }
  if (chosen->lattice != key) *chosen = {.lattice = key};
  chosen->lastUse = ++uses_;
  return *chosen;
}

std::shared_ptr<DraftCache::Kept> DraftCache::adapt(Program& program, const Lattice& lattice) {
  const Window window = lattice.window;
  // Wrapping reorders the samples of a block.
  if (program.wraps() || static_cast<int64_t>(keptStride(window)) * window.height > kMostKeptSamples) return nullptr;
  Slot& slot = slotFor(lattice);
  std::map<Key, size_t> positions = program.positions();
  const std::optional<size_t> shared = program.costliestAmong(slot.lastPositions, kLeastKeptNanoseconds);
  slot.lastPositions.swap(positions);
  if (!shared) return nullptr;

  const Key key = program.opAt(*shared).key;
  if (slot.kept && slot.kept->key == key && slot.kept->isComplete) {
    program.replace(*shared,
                    {.run = [kept = slot.kept, window](const Call& call) { copyKept(*kept, window, call, false); }});
    return nullptr;
  }
  slot.kept = std::make_shared<Kept>(Kept{key, std::vector<float>(keptStride(window) * window.height)});
  Op recorder = program.opAt(*shared);
  recorder.needsRows = false;  // Or else it would not run where it changes nothing.
  recorder.run = [&original = program.opAt(*shared), kept = slot.kept, window](const Call& call) {
    original.run(call);
    copyKept(*kept, window, call, true);
  };
  program.replace(*shared, std::move(recorder));
  return slot.kept;
}

}  // namespace esker
