#include "program/bake_cache.h"

#include <algorithm>

namespace esker {
namespace {

constexpr size_t kMostEntries = 512;
constexpr size_t kMostAbandonedEntries = 2;

}  // namespace

double secondsToBake(const Bake& bake, const Program& inputs) {
  if (bake.inputs.empty()) return bake.seconds;
  return bake.seconds + 1e-9 * inputs.nanosecondsPerSample() * bake.side * bake.side +
         tileWorkOf(inputs, bake.side, bake.side, 1 / (bake.side - 1.0)).seconds;
}

std::shared_ptr<const Program> inputProgram(const Bake& bake) {
  return programOf(bake.probed ? std::vector{*bake.probed} : bake.inputs);
}

double BakeCache::Plan::seconds() const {
  double total = 0;
  for (const auto& [bake, inputs] : missing) total += secondsToBake(*bake, *inputs);
  return total;
}

bool BakeCache::Plan::isSlow() const {
  return std::ranges::any_of(missing, [](const auto& wanted) { return wanted.first->isSlow(); });
}

BakeCache::Plan BakeCache::plan(const Program& program) {
  Plan plan;
  addToPlan(program, plan);
  return plan;
}

void BakeCache::addToPlan(const Program& program, Plan& plan) {
  for (const auto& [key, bake] : program.bakes()) {
    if (plan.baked.contains(key)) continue;
    const auto entry = touch(key);
    plan.baked[key] = entry ? entry->result : nullptr;
    if (plan.baked[key]) continue;
    auto inputs = inputProgram(*bake);
    addToPlan(*inputs, plan);
    plan.missing.emplace_back(bake, std::move(inputs));
  }
}

Steps BakeCache::carryOut(Plan& plan) {
  const double total = plan.seconds() + 1e-9;
  double done = 0;
  for (const auto& wanted : plan.missing) {
    const double seconds = secondsToBake(*wanted.first, *wanted.second);
    std::shared_ptr<Entry> entry = touch(wanted.first->key);
    while (!entry || !entry->result) {
      if (!entry || entry->hasFailed) entry = start(wanted.first, wanted.second, plan.baked);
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

std::shared_ptr<BakeCache::Entry> BakeCache::start(const std::shared_ptr<const Bake>& bake,
                                                   const std::shared_ptr<const Program>& inputs,
                                                   const BakedByKey& baked) {
  ++misses_;
  BakedByKey upstream;
  for (const auto& wanted : inputs->bakes()) upstream[wanted.first] = baked.at(wanted.first);
  auto entry = std::make_shared<Entry>();
  entry->key = bake->key;
  entry->bytes = static_cast<size_t>((bake->gridsKept + bake->gridsBorrowed) * bake->side * bake->side) * sizeof(float);
  entry->steps = compute(*entry, bake, inputs, std::move(upstream));
  entries_.push_front(entry);
  trim();
  return entry;
}

Steps BakeCache::compute(Entry& entry, std::shared_ptr<const Bake> bake, std::shared_ptr<const Program> inputs,
                         BakedByKey baked) {
  BakeRun run{.inputs = {},
              .pool = rasterizer_.pool(),
              .result = {},
              .rasterizer = rasterizer_,
              .probed = inputs.get(),
              .baked = baked};
  const double ownShare = bake->seconds / (secondsToBake(*bake, *inputs) + 1e-9);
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
