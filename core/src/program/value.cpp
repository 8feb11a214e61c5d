#include "program/value.h"

#include <algorithm>

#include "kernels/pointwise.h"
#include "program/tile_bake.h"

namespace esker {
namespace {

/// Frees a chain of operations in a loop. Left to recursion, a long chain would overflow the stack.
struct OpOwner {
  explicit OpOwner(Op owned) : op(std::move(owned)) {}
  OpOwner(const OpOwner&) = delete;
  OpOwner& operator=(const OpOwner&) = delete;

  ~OpOwner() {
    thread_local std::vector<Value>* orphans = nullptr;
    if (orphans != nullptr) {
      for (Value& input : op.inputs) orphans->push_back(std::move(input));
      return;
    }
    orphans = &op.inputs;
    while (!op.inputs.empty()) {
      const Value last = std::move(op.inputs.back());
      op.inputs.pop_back();
    }
    orphans = nullptr;
  }

  Op op;
};

}  // namespace

Value::Value(float constant)
    : Value(Op{.key = Key("constant").add(constant),
               .range = {constant, constant},
               .run = [constant](const Call& call) { kernels::fill(constant, call.out, call.block.samples()); },
               .constant = constant}) {}

Value::Value(const Value& other) noexcept = default;
Value::Value(Value&& other) noexcept = default;
[[gnu::noinline]] Value::~Value() = default;

Value& Value::operator=(Value other) noexcept {
  op_.swap(other.op_);
  return *this;
}

Value::Value(Op op) {
  op.ownKey = op.key;
  op.finestLevel = op.detail ? op.detail->level : INT_MIN;
  for (const Value& input : op.inputs) {
    op.key.add(input->key);
    op.resamplingDepth = std::max(op.resamplingDepth, input->resamplingDepth);
    op.finestLevel = std::max(op.finestLevel, input->finestLevel);
  }
  if (op.bake) op.key.add(op.bake->key);
  if (op.tileBake) op.key.add(op.tileBake->key);
  if (op.resampled) {
    op.finestLevel = std::max(op.finestLevel, (*op.resampled)->finestLevel);
    op.key.add((*op.resampled)->key);
    op.resamplingDepth = std::max(op.resamplingDepth, (*op.resampled)->resamplingDepth + 1);
  }
  const auto owner = std::make_shared<OpOwner>(std::move(op));
  op_ = std::shared_ptr<const Op>(owner, &owner->op);
}

}  // namespace esker
