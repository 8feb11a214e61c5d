#include "program/memory_queue.h"

#include <utility>

namespace esker {
namespace {

/// A job is let in while others hold no more than this. Small ones have room beyond it, so they pass the queue.
constexpr uint64_t kSharedBytes = uint64_t{384} << 20;
constexpr uint64_t kSharedBytesForSmall = uint64_t{768} << 20;
constexpr uint64_t kSmallJobBytes = uint64_t{32} << 20;
/// A caller may step one job to its end while others stand still. Those would never make room.
constexpr int kMostIdleTurns = 16;

}  // namespace

void MemoryQueue::Ticket::leave() {
  if (!isIn_) return;
  for (const auto& [key, bytes] : std::exchange(bytes_, {})) {
    if (--queue_.holders_[key] > 0) continue;
    queue_.holders_.erase(key);
    queue_.bytes_ -= bytes;
  }
}

bool MemoryQueue::Ticket::takeTurn() {
  if (!isIn_) {
    uint64_t more = 0;
    for (const auto& [key, bytes] : bytes_) more += queue_.holders_.contains(key) ? 0 : bytes;
    idleTurns_ = std::exchange(turnsSeen_, queue_.turns_) == queue_.turns_ ? idleTurns_ + 1 : 0;
    const bool fits = more == 0 || queue_.bytes_ <= (more <= kSmallJobBytes ? kSharedBytesForSmall : kSharedBytes);
    if (!fits && idleTurns_ < kMostIdleTurns) return false;
    isIn_ = true;
    queue_.bytes_ += more;
    for (const auto& asked : bytes_) ++queue_.holders_[asked.first];
  }
  if (!bytes_.empty()) ++queue_.turns_;
  return true;
}

}  // namespace esker
