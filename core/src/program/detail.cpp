#include "program/detail.h"

#include <algorithm>
#include <cmath>

namespace esker {

Value detail(int level, const Value& with, const Value& without) {
  return Value(
      Op{.key = Key("detail").add(level).add(without->key),
         .inputs = {with},
         .range = {std::min(with->range.min, without->range.min), std::max(with->range.max, without->range.max)},
         .worksInPlace = true,
         .detail = Detail{level, without},
         .run = passInputOn});
}

std::vector<Value> coarsened(const std::vector<Value>& values, int level) {
  std::map<Key, Value> done;
  return coarsened(values, level, done);
}

std::vector<Value> coarsened(const std::vector<Value>& values, int level, std::map<Key, Value>& done) {
  const auto keyOf = [level](const Value& value) { return Key(value->key).add(level); };
  // A stack and not recursion, since chains of filters are long.
  std::vector<Value> pending = values;
  const auto replace = [&](Value& value) {
    if (value->finestLevel <= level) return;
    const auto found = done.find(keyOf(value));
    if (found == done.end()) {
      pending.push_back(value);
    } else {
      value = found->second;
    }
  };
  while (!pending.empty()) {
    const Value value = pending.back();
    const size_t waiting = pending.size();
    if (value->finestLevel > level && !done.contains(keyOf(value))) {
      Op op = *value.operator->();
      Value* standIn = op.detail && op.detail->level > level ? &op.detail->without : nullptr;
      if (standIn != nullptr) {
        replace(*standIn);
      } else {
        for (Value& input : op.inputs) replace(input);
        for (Reread& reread : op.rereads) {
          if (reread.finerBy() == 0) replace(reread.value);
        }
      }
      if (pending.size() > waiting) continue;
      for (Reread& reread : op.rereads) {
        if (reread.finerBy() != 0) reread.value = coarsened({reread.value}, level - reread.finerBy(), done)[0];
      }
      op.key = op.ownKey;
      done.emplace(keyOf(value), standIn != nullptr ? *standIn : Value(std::move(op)));
    }
    pending.pop_back();
  }
  std::vector<Value> results = values;
  for (Value& result : results) replace(result);
  return results;
}

int levelShownBy(double cellsPerMap) { return std::ilogb(cellsPerMap); }

}  // namespace esker
