// Costly detail that coarse readers go without. Level n stands for features as fine as 2^-n map widths.
#pragma once

#include <map>

#include "program/value.h"

namespace esker {

/// Gives `with`, but `without` once it is coarsened to less than `level`.
Value detail(int level, const Value& with, const Value& without);

/// The same values without any detail that is finer than `level`.
std::vector<Value> coarsened(const std::vector<Value>& values, int level);
/// `done` keeps what has been worked out, for later calls.
std::vector<Value> coarsened(const std::vector<Value>& values, int level, std::map<Key, Value>& done);

/// The finest level that so many cells across the map can show.
int levelShownBy(double cellsPerMap);

}  // namespace esker
