// What values will cost, found without building their programs. Its own time is near linear in the size of the graph.
#pragma once

#include "program/program.h"

namespace esker {

using TileUses = std::map<Key, TileUse>;

struct TileWork {
  double tiles = 0;
  double seconds = 0;
};

/// Times are rough, for one modest thread with nothing cached. The values that it is shown must outlive it.
class Workload {
 public:
  /// What a program of some values would do.
  struct Reading {
    Cost cost;
    double instructions = 0;
    TileUses tiles;

    /// To build it and run it, without its tiles.
    [[nodiscard]] double secondsFor(double samples, double scatteredSamples = 0) const;
  };

  /// Of the values without any detail that is finer than `level`.
  const Reading& read(const std::vector<Value>& values, int level) { return read(values, level, 0); }
  /// With its inputs, but without their bakes and tiles.
  double secondsFor(const Bake& bake);
  const TileUses& tilesFor(const Bake& bake) { return read(bake.values(), INT_MAX).tiles; }
  /// Of those tiles and all that they read.
  TileWork tileWorkFor(const TileUses& uses, const Spread& spread);

 private:
  struct Node {
    const Op* op;
    /// Into `links_`, where its inputs stand and then its stand-in. 0 until it is first visited.
    size_t firstLink = 0;
    size_t lastWalk = 0;
  };

  const Reading& read(const std::vector<Value>& values, int level, size_t kind);
  /// Adds up the operations themselves, and gives those that reread.
  std::vector<const Op*> walk(const std::vector<Value>& values, int level, Reading& reading);
  size_t nodeOf(const Value& value);

  std::map<Key, size_t> nodesByKey_;
  std::vector<Node> nodes_;
  std::vector<size_t> links_ = {0};
  std::map<Key, Reading> readings_;
  /// Hundreds of readers of one long chain would take quadratic time to walk, as they do to render. By the time that
  /// this runs out the work is known to be long, and most readers are taken to cost as much as the last of their kind.
  double visitsLeft_ = 4e6;
  /// By how deeply it is nested, and whether in a tile bake.
  std::array<const Reading*, 2 * std::tuple_size_v<decltype(Scratch::levels)>> latest_ = {};
  size_t walks_ = 0;
};

/// Adds the uses, as seen through a reader that is itself used so.
void addTileUses(TileUses& into, const TileUses& uses, double shrinking = 1, bool staysOnMap = false);

/// Calls `found` for each bake that the values read, directly or through tile bakes, and maybe more than once. If it
/// gives true, the bakes that that one reads are found too.
void findBakes(const std::vector<Value>& values, const std::function<bool(const std::shared_ptr<const Bake>&)>& found);

}  // namespace esker
