#pragma once

/// These go before a loop over a row. WebAssembly is built for size, which vectorises only when asked. The second also
/// vouches that no turn of the loop reads what another writes.
#ifdef __clang__
#define ESKER_VECTORIZE _Pragma("clang loop vectorize(enable)")
#define ESKER_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define ESKER_VECTORIZE
#define ESKER_INDEPENDENT
#endif
