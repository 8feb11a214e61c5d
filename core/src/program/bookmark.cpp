#include "program/bookmark.h"

namespace esker {
namespace {

/// Shorter blocks run in one go, and pay nothing for this.
constexpr double kLongestUnbrokenNanoseconds = 8e6;
constexpr double kNanosecondsBetweenLooks = 3e4;

}  // namespace

const float* Bookmark::run(const Program& program, const Block& block, Results results, Scratch& scratch,
                           float* destination) {
  if (program.cost().of(block) <= kLongestUnbrokenNanoseconds) return program.run(block, results, scratch, destination);
  if (!frames_.empty()) scratch.levels.swap(kept_.levels);
  deadline_.reset();
  results.bookmark = this;
  try {
    const float* const outputs = program.run(block, results, scratch);
    frames_.clear();
    if (destination == nullptr) return outputs;
    std::copy_n(outputs, Program::outputStride(block) * program.outputCount(), destination);
    return destination;
  } catch (const TurnIsOver&) {
    scratch.levels.swap(kept_.levels);
    return nullptr;
  }
}

size_t Bookmark::enter(size_t depth) {
  if (frames_.size() == depth) frames_.emplace_back();
  frames_[depth].recalled = 0;
  return frames_[depth].instruction;
}

void Bookmark::reach(size_t depth, size_t instruction, const Op& op, const Block& block) {
  if (frames_[depth].instruction != instruction) {
    while (frames_.size() > depth) frames_.pop_back();
    frames_.emplace_back().instruction = instruction;
    if (nanosecondsSinceLook_ > kNanosecondsBetweenLooks) lookAtClock();
  }
  Cost cost;
  cost.add(op);
  nanosecondsSinceLook_ += cost.of(block);
}

const float* Bookmark::recall(size_t depth) {
  Frame& frame = frames_[depth];
  return frame.recalled < frame.rereads.size() ? frame.rereads[frame.recalled++].atLeast(0) : nullptr;
}

void Bookmark::remember(size_t depth, const float* samples, size_t count) {
  while (frames_.size() > depth + 1) frames_.pop_back();
  Frame& frame = frames_.back();
  std::copy_n(samples, count, frame.rereads.emplace_back().atLeast(count));
  ++frame.recalled;
  lookAtClock();
}

void Bookmark::passPoints(size_t done) {
  frames_.back().points = done;
  lookAtClock();
}

void Bookmark::lookAtClock() {
  nanosecondsSinceLook_ = 0;
  const Clock::time_point now = Clock::now();
  // The turn starts only now, so that finding the place again cannot use it up.
  if (!deadline_) deadline_ = now + kSlice;
  if (now >= *deadline_) throw TurnIsOver();
}

}  // namespace esker
