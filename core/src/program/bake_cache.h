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

  /// What a program needs before it can run.
  struct Plan {
    /// Holding them here keeps them alive, whatever the cache drops.
    BakedByKey baked;
    /// Each after those that it reads, with the program that gives its inputs.
    std::vector<std::pair<std::shared_ptr<const Bake>, std::shared_ptr<const Program>>> missing;

    [[nodiscard]] double seconds() const;
    [[nodiscard]] bool isSlow() const;
  };

  Plan plan(const Program& program);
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

  void addToPlan(const Program& program, Plan& plan);
  std::shared_ptr<Entry> touch(const Key& key);
  std::shared_ptr<Entry> start(const std::shared_ptr<const Bake>& bake, const std::shared_ptr<const Program>& inputs,
                               const BakedByKey& baked);
  Steps compute(Entry& entry, std::shared_ptr<const Bake> bake, std::shared_ptr<const Program> inputs,
                BakedByKey baked);
  void advance(Entry& entry);
  void trim();

  Rasterizer& rasterizer_;
  size_t cacheBytes_;
  /// Most recently used first. Unfinished ones stay too, so that an edit downstream of a running bake only pauses it.
  std::list<std::shared_ptr<Entry>> entries_;
  uint64_t misses_ = 0;
};

/// Of a bake with its inputs.
double secondsToBake(const Bake& bake, const Program& inputs);
/// Gives a bake's inputs as its outputs.
std::shared_ptr<const Program> inputProgram(const Bake& bake);

}  // namespace esker
