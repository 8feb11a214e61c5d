#pragma once

#include "compile/trace.h"
#include "document/checked.h"

namespace esker {

/// Adds what an editor needs to know of a document: its items, references, graphs' inputs, steps and slow work.
/// wasm/src/engine/structure.ts states the same shape from the other side.
void describeStructure(const CheckedDocument& document, const Trace& trace, Json& description);

}  // namespace esker
