// Makes missing tiles, and first the tiles that those read, on all threads.
#pragma once

#include "program/program.h"
#include "program/thread_pool.h"
#include "program/tile_cache.h"

namespace esker {

/// Fills in what `wanted` is missing. `scratch` has an entry for each thread. The references must outlive the steps.
Steps makeTiles(TileReads& wanted, const BakedByKey& baked, TileCache& cache, ThreadPool& pool,
                std::vector<Scratch>& scratch);

}  // namespace esker
