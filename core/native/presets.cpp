#include "esker/presets.h"

#include "document/wording.h"

namespace esker {
namespace {

// Defines kPresetNames and kPresetTexts. presets.cmake writes it from core/presets.
#include <esker_presets.inc>

}  // namespace

std::span<const char* const> presetNames() { return kPresetNames; }

Document openPreset(std::string_view name) {
  for (size_t index = 0; index < std::size(kPresetNames); ++index) {
    if (equalsIgnoringCase(name, kPresetNames[index])) return Document::parse(kPresetTexts[index]);
  }
  const std::vector<std::string_view> names(std::begin(kPresetNames), std::end(kPresetNames));
  fail("", {"There is no preset ", inQuotes(name), ". ", suggestion(name, names)});
}

}  // namespace esker
