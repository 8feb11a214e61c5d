#pragma once

#include <span>
#include <string_view>

#include "esker/document.h"

namespace esker {

/// The terrains of the playground's gallery, which are compiled into the library.
std::span<const char* const> presetNames();

/// Ignores case. Throws Error for an unknown name.
Document openPreset(std::string_view name);

}  // namespace esker
