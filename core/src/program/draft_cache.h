// In a drag, each draft differs from the last only from one operation on. What comes before it is kept as samples.
#pragma once

#include "program/program.h"

namespace esker {

class DraftCache {
 public:
  /// One operation's samples on one lattice.
  struct Kept {
    Key key;
    std::vector<float> samples;
    bool isComplete = false;
  };

  /// Finds the costliest part that the program shares with the last one on this lattice, and makes the program read
  /// it, or else record it. In that case the record is returned, to be marked complete once every block has run.
  /// The program is then good for this lattice alone.
  std::shared_ptr<Kept> adapt(Program& program, const Lattice& lattice);

 private:
  struct Slot {
    Key lattice;
    std::map<Key, size_t> lastPositions;
    std::shared_ptr<Kept> kept;
    uint64_t lastUse = 0;
  };

  Slot& slotFor(const Lattice& lattice);

  /// For a view's preview and full picture, and for another view.
  std::array<Slot, 3> slots_;
  uint64_t uses_ = 0;
};

}  // namespace esker
