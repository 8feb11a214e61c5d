// Jobs that together would need too much memory wait their turn.
#pragma once

#include <map>

#include "base/key.h"

namespace esker {

class MemoryQueue {
 public:
  /// A job's place. It holds what it asked for from when it is let in until it leaves or is destroyed.
  class Ticket {
   public:
    explicit Ticket(MemoryQueue& queue) : queue_(queue) {}
    Ticket(const Ticket&) = delete;
    Ticket& operator=(const Ticket&) = delete;
    ~Ticket() { leave(); }

    /// Before the first turn. What several jobs ask for under one key is counted once.
    void ask(const Key& key, size_t bytes) { bytes_[key] = bytes; }
    /// Says whether the job may work in this turn.
    bool takeTurn();
    void leave();

   private:
    MemoryQueue& queue_;
    std::map<Key, size_t> bytes_;
    bool isIn_ = false;
    uint64_t turnsSeen_ = 0;
    int idleTurns_ = 0;
  };

 private:
  std::map<Key, size_t> holders_;
  uint64_t bytes_ = 0;
  /// Of the jobs that hold memory.
  uint64_t turns_ = 0;
};

}  // namespace esker
