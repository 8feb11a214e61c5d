#include "program/bake_cache.h"

#include <algorithm>

#include "program/workload.h"

namespace esker {
namespace {

constexpr size_t kMostEntries = 512;
constexpr size_t kMostAbandonedEntries = 2;

}  // namespace

double BakeCache::Plan::seconds() const {
  double total = 0;
  for (const auto& wanted : missing) total += wanted.second.seconds;
  return total;
}

bool BakeCache::Plan::isSlow() const {
  return std::ranges::any_of(missing, [](const auto& wanted) { return wanted.second.bake->isSlow(); });
}

BakeCache::Plan BakeCache::plan(const std::vector<Value>& outputs) {
  Plan plan;
  findBakes(outputs, [&](const std::shared_ptr<const Bake>& bake) {
    if (plan.baked.contains(bake->key)) return false;
    const auto entry = touch(bake->key);
    const auto& result = plan.baked[bake->key] = entry ? entry->result : nullptr;
    if (result) return false;
    plan.missing[bake->order].bake = bake;
    return true;
  });
  return plan;
}

Steps BakeCache::carryOut(Plan& plan) {
  const double total = plan.seconds() + 1e-9;
  double done = 0;
  for (const auto& ordered : plan.missing) {
    const Missing& wanted = ordered.second;
    const double seconds = wanted.seconds;
    std::shared_ptr<Entry> entry = touch(wanted.bake->key);
    while (!entry || !entry->result) {
      if (!entry || entry->hasFailed) entry = start(wanted, plan.baked);
      advance(*entry);
      if (!entry->result) co_yield (done + seconds * entry->steps.progress()) / total;
    }
    plan.baked[entry->key] = entry->result;
    done += seconds;
    co_yield done / total;
  }
  plan.missing.clear();
}

bool BakeCache::holds(const Key& key) const {
  return std::ranges::any_of(entries_, [&](const auto& entry) { return entry->key == key && entry->result; });
}

size_t BakeCache::bytesHeld() const {
  size_t bytes = 0;
  for (const auto& entry : entries_) bytes += entry->bytes;
  return bytes;
}

std::shared_ptr<BakeCache::Entry> BakeCache::touch(const Key& key) {
  const auto found = std::ranges::find_if(entries_, [&](const auto& entry) { return entry->key == key; });
  if (found == entries_.end()) return nullptr;
  entries_.splice(entries_.begin(), entries_, found);
  return entries_.front();
}

std::shared_ptr<BakeCache::Entry> BakeCache::start(const Missing& wanted, const BakedByKey& baked) {
  ++misses_;
  const Bake* const bake = wanted.bake.get();
  BakedByKey upstream;
  findBakes(bake->values(), [&](const std::shared_ptr<const Bake>& read) {
    upstream[read->key] = baked.at(read->key);
    return false;
  });
  auto entry = std::make_shared<Entry>();
  entry->key = bake->key;
  entry->bytes = static_cast<size_t>((bake->gridsKept + bake->gridsBorrowed) * bake->side * bake->side) * sizeof(float);
  entry->steps = compute(*entry, wanted, std::move(upstream));
  entries_.push_front(entry);
  trim();
  return entry;
}

Steps BakeCache::compute(Entry& entry, Missing wanted, BakedByKey baked) {
  const Bake* const bake = wanted.bake.get();
  const std::shared_ptr<const Program> inputs = programOf(bake->values());
  BakeRun run{.inputs = {},
              .pool = rasterizer_.pool(),
              .result = {},
              .rasterizer = rasterizer_,
              .probed = inputs.get(),
              .baked = baked};
  const double ownShare = bake->seconds / (wanted.seconds + 1e-9);
  if (!bake->inputs.empty()) {
    for (size_t i = 0; i < bake->inputs.size(); ++i) run.inputs.emplace_back(bake->side);
    const Lattice lattice{{0, 0, bake->side, bake->side}, bake->side - 1.0};
    const PatchSink store = [&run](const Patch& patch) {
      copyPatch(patch, run.inputs[patch.output].cells.data(), run.inputs[0].side);
    };
    for (Steps steps = rasterizer_.rasterize(*inputs, baked, lattice, store); steps.advance();) {
      co_yield (1 - ownShare) * steps.progress();
    }
  }
  for (Steps steps = bake->compute(run); steps.advance();) co_yield 1 - ownShare * (1 - steps.progress());
  for (Grid& grid : run.result.grids) {
    saturateCells(grid);
    co_yield 1;
  }
  entry.bytes = run.result.bytes();
  entry.result = std::make_shared<Baked>(std::move(run.result));
}

void BakeCache::advance(Entry& entry) {
  try {
    if (!entry.steps.advance()) entry.steps = Steps();
  } catch (...) {
    entry.hasFailed = true;
    entries_.remove_if([&](const auto& held) { return held.get() == &entry; });
    throw;
  }
}

void BakeCache::trim() {
  size_t bytes = 0;
  size_t kept = 0;
  size_t abandoned = 0;
  entries_.remove_if([&](const std::shared_ptr<Entry>& entry) {
    // Dropping what a job still holds would free nothing, and its memory is bounded by the limit on documents.
    if (entry.use_count() > 1 || entry->result.use_count() > 1) return false;
    if (!entry->result && ++abandoned > kMostAbandonedEntries) return true;
    if (bytes + entry->bytes > cacheBytes_ || ++kept > kMostEntries) return true;
    bytes += entry->bytes;
    return false;
  });
}

}  // namespace esker
