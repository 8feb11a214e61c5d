// Simulations are written as lists of passes, each of which does one row's worth of work a call. That makes them
// resumable without a coroutine apiece.
#pragma once

#include <span>

#include "program/extremes.h"

namespace esker {

template <class Simulation>
using Pass = void (Simulation::*)(int row);

/// Runs each pass over all rows before the next. The simulation and the list must outlive the steps.
template <class Simulation>
Steps runPasses(Simulation& simulation, std::span<const Pass<Simulation>> passes, int side) {
  constexpr int kCellsPerSlice = 1 << 14;
  int rowsDone = 0;
  int cells = 0;
  for (const Pass<Simulation> pass : passes) {
    for (int row = 0; row < side; ++row, ++rowsDone) {
      (simulation.*pass)(row);
      cells += side;
      if (cells < kCellsPerSlice) continue;
      cells = 0;
      co_yield rowsDone / (static_cast<double>(passes.size()) * side);
    }
  }
}

/// A bake's work, for a simulation that is set up from the ground, its extremes and some settings.
template <class Simulation, class Settings>
Steps simulate(BakeRun& run, Settings settings) {
  Range extremes;
  for (Steps steps = findExtremes(run.inputs[0], extremes); steps.advance();) co_yield 0;
  Simulation simulation(run.inputs[0], extremes, settings);
  for (Steps steps = simulation.run(run.result); steps.advance();) co_yield steps.progress();
}

}  // namespace esker
