#include "program/tile_cache.h"

#include <algorithm>

namespace esker {
namespace {

/// Far more than one render can hold, so that pruning is rare.
constexpr size_t kMostTileNames = 1 << 16;

}  // namespace

std::shared_ptr<const Baked> TileCache::find(const TileId& id) {
  const std::lock_guard lock(mutex_);
  const auto found = byName_.find(id);
  auto tile = found == byName_.end() ? nullptr : found->second.tile.lock();
  if (tile) keep(found->second.contents, tile);
  return tile;
}

std::shared_ptr<const Baked> TileCache::find(const Key& contents) {
  const std::lock_guard lock(mutex_);
  const auto found = byContents_.find(contents);
  if (found != byContents_.end()) return found->second->tile;
  ++misses_;
  return nullptr;
}

void TileCache::add(const TileId& id, const Key& contents, const std::shared_ptr<const Baked>& tile) {
  const std::lock_guard lock(mutex_);
  if (byName_.size() >= kMostTileNames) {
    // Only the names of held tiles are needed. The others are found again by their contents.
    std::erase_if(byName_, [](const auto& entry) { return entry.second.tile.use_count() <= 1; });
  }
  byName_[id] = {contents, tile};
  keep(contents, tile);
}

void TileCache::keep(const Key& contents, const std::shared_ptr<const Baked>& tile) {
  const auto [place, isNew] = byContents_.try_emplace(contents);
  if (!isNew) return kept_.splice(kept_.begin(), kept_, place->second);
  place->second = kept_.insert(kept_.begin(), {contents, tile});
  for (bytes_ += tile->bytes(); bytes_ > mostBytes_; kept_.pop_back()) {
    bytes_ -= kept_.back().tile->bytes();
    byContents_.erase(kept_.back().contents);
  }
}

const Baked* TileReads::read(const TileBake& bake, int64_t x, int64_t y) {
  const int64_t mask = bake.period > 0 ? (bake.period - 1) / bake.side : -1;
  const auto [place, isNew] = all.try_emplace({bake.key, x & mask, y & mask});
  if (isNew) place->second = {&bake, cache_->find(place->first)};
  return place->second.tile.get();
}

size_t TileReads::missing() const {
  return std::ranges::count_if(all, [](const auto& entry) { return !entry.second.tile; });
}

}  // namespace esker
