// Finished tiles, within a bound on memory. Any thread may use the cache.
#pragma once

#include <list>
#include <mutex>

#include "program/tile_bake.h"

namespace esker {

struct TileId {
  Key bake;
  int64_t x = 0;
  int64_t y = 0;

  auto operator<=>(const TileId&) const = default;
};

/// A tile is found by its name, or else by its contents: a hash of its settings, its place and the very samples of its
/// inputs. An edit gives every tile a new name, but new contents only to those within its reach.
class TileCache {
 public:
  explicit TileCache(size_t bytes) : mostBytes_(bytes) {}

  /// Null if it has to be made. A tile that something still holds is found even if the cache has dropped it.
  std::shared_ptr<const Baked> find(const TileId& id);
  std::shared_ptr<const Baked> find(const Key& contents);
  void add(const TileId& id, const Key& contents, const std::shared_ptr<const Baked>& tile);

  /// How many tiles were looked for by their contents in vain.
  [[nodiscard]] uint64_t misses() const { return misses_; }

 private:
  struct Kept {
    Key contents;
    std::shared_ptr<const Baked> tile;
  };
  struct Named {
    Key contents;
    std::weak_ptr<const Baked> tile;
  };

  void keep(const Key& contents, const std::shared_ptr<const Baked>& tile);

  std::mutex mutex_;
  size_t mostBytes_;
  size_t bytes_ = 0;
  uint64_t misses_ = 0;
  /// Most recently used first.
  std::list<Kept> kept_;
  std::map<Key, std::list<Kept>::iterator> byContents_;
  std::map<TileId, Named> byName_;
};

/// The tiles that some blocks have read or tried to. Holding them here keeps them alive, whatever the cache drops.
class TileReads {
 public:
  struct Read {
    const TileBake* bake;
    /// Null while it is missing.
    std::shared_ptr<const Baked> tile;
  };

  explicit TileReads(TileCache& cache) : cache_(&cache) {}

  /// Null if the tile is missing. The block is then void, and is run again once the tile has been made.
  const Baked* read(const TileBake& bake, int64_t x, int64_t y);
  void merge(TileReads& other) { all.merge(other.all); }
  [[nodiscard]] size_t missing() const;

  std::map<TileId, Read> all;

 private:
  TileCache* cache_;
};

}  // namespace esker
