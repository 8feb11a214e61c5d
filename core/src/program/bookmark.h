// A block of a very costly program takes several turns. It stops between two instructions, at any depth of nested
// programs, and goes on from there. An operation that was rereading starts again, and is told what it has read so far.
#pragma once

#include "program/program.h"
#include "program/thread_pool.h"

namespace esker {

class Bookmark {
 public:
  /// As Program::run, but gives null once the turn is over. Then call it again, on any thread, for the same block and
  /// with the same results.
  const float* run(const Program& program, const Block& block, Results results, Scratch& scratch,
                   float* destination = nullptr);

  /// The rest is for the program. This gives the instruction to go on from.
  size_t enter(size_t depth);
  /// Before each instruction. The turn may end here.
  void reach(size_t depth, size_t instruction, const Op& op, const Block& block);
  /// The samples of the instruction's next reread, or null if no earlier turn has finished that.
  const float* recall(size_t depth);
  /// The turn may end here.
  void remember(size_t depth, const float* samples, size_t count);
  /// For an operation that takes a few points at a time. The turn may end after any of them.
  [[nodiscard]] size_t pointsDone() const { return frames_.back().points; }
  void passPoints(size_t done);

 private:
  struct Frame {
    size_t instruction = 0;
    size_t points = 0;
    std::vector<Buffer> rereads = {};
    size_t recalled = 0;
  };
  struct TurnIsOver {};

  void lookAtClock();

  /// One for each program that is under way, from the outermost in.
  std::vector<Frame> frames_;
  /// Holds the block's buffers between turns.
  Scratch kept_;
  std::optional<Clock::time_point> deadline_;
  double nanosecondsSinceLook_ = 0;
};

}  // namespace esker
