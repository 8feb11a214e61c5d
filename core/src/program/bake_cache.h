// Runs bakes, shares them between jobs, and caches their results within a bound.
#pragma once

#include <list>

#include "program/rasterizer.h"

namespace esker {

class BakeCache {
 public:
  static constexpr size_t kDefaultBytes = size_t{256} << 20;

  explicit BakeCache(Rasterizer& rasterizer, size_t cacheBytes = kDefaultBytes)
      : rasterizer_(rasterizer), cacheBytes_(cacheBytes) {}

  struct Missing {
    std::shared_ptr<const Bake> bake;
    /// With its inputs and their tiles. It only shares out the progress, and the plan's owner fills it in.
    double seconds = 0;
  };

  /// What a program needs before it can run.
  struct Plan {
    /// Holding them here keeps them alive, whatever the cache drops.
    BakedByKey baked;
    /// By their order.
    std::map<size_t, Missing> missing;

    [[nodiscard]] double seconds() const;
    [[nodiscard]] bool isSlow() const;
  };

  Plan plan(const std::vector<Value>& outputs);
  /// Moves everything in the plan from `missing` to `baked`. The plan must outlive the steps.
  Steps carryOut(Plan& plan);

  [[nodiscard]] bool holds(const Key& key) const;
  [[nodiscard]] uint64_t misses() const { return misses_; }
  [[nodiscard]] size_t bytesHeld() const;

 private:
  struct Entry {
    Key key;
    Steps steps;
    /// Null until the steps end.
    std::shared_ptr<const Baked> result;
    bool hasFailed = false;
    size_t bytes = 0;
  };

  std::shared_ptr<Entry> touch(const Key& key);
  std::shared_ptr<Entry> start(const Missing& wanted, const BakedByKey& baked);
  Steps compute(Entry& entry, Missing wanted, BakedByKey baked);
  void advance(Entry& entry);
  void trim();

  Rasterizer& rasterizer_;
  size_t cacheBytes_;
  /// Most recently used first. Unfinished ones stay too, so that an edit downstream of a running bake only pauses it.
  std::list<std::shared_ptr<Entry>> entries_;
  uint64_t misses_ = 0;
};

}  // namespace esker
