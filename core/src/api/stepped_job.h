#pragma once

#include "base/steps.h"
#include "esker/engine.h"
#include "program/thread_pool.h"

namespace esker {

/// Runs steps a slice at a time.
class SteppedJob : public Job {
 public:
  explicit SteppedJob(Steps steps = {}) : steps_(std::move(steps)) {}

  bool step() override {
    const Clock::time_point deadline = Clock::now() + kSlice;
    while (steps_.advance()) {
      if (Clock::now() >= deadline) return false;
    }
    return true;
  }

  [[nodiscard]] double progress() const override { return steps_.progress(); }
  [[nodiscard]] bool isDraft() const override { return false; }

 protected:
  void setSteps(Steps steps) { steps_ = std::move(steps); }

 private:
  Steps steps_;
};

}  // namespace esker
