// For libFuzzer. Any text is either refused with an Error, or round-trips and renders finite samples.
#include <cmath>
#include <cstdlib>

#include "esker/engine.h"

namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

/// Costly terrains are cancelled after so many steps, which is worth trying too.
constexpr int kMostSteps = 40;
/// Past it, a terrain might take more memory than the fuzzer allows.
constexpr double kMostSeconds = 1;

/// The key cannot be part of a name before it, whose quotes would be escaped.
double estimateIn(const std::string& description) {
  const std::string key = R"(,"estimatedSeconds":)";
  const size_t at = description.find(key);
  require(at != std::string::npos);
  const double seconds = std::stod(description.substr(at + key.size(), 32));
  require(std::isfinite(seconds) && seconds > 0);
  return seconds;
}

void renderSome(const esker::Document& document) {
  const esker::Area area{.resolution = 5, .window = esker::Window{-1, -1, 7, 3}, .detail = 513};
  esker::Engine engine;
  const auto job = engine.startRender(document, {area, {"slope"}, {"map"}}, [](const esker::Patch& patch) {
    for (int y = 0; y < patch.height && patch.output == 0; ++y) {
      for (int x = 0; x < patch.width; ++x) require(std::isfinite(patch.samples[y * patch.stride + x]));
    }
  });
  for (int step = 0; step < kMostSteps && !job->step(); ++step) {
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  std::optional<esker::Document> document;
  try {
    document = esker::Document::parse({reinterpret_cast<const char*>(bytes), size});
  } catch (const esker::Error&) {
    return 0;
  }
  require(esker::Document::parse(document->minimal()).canonical() == document->canonical());
  if (estimateIn(document->describe()) < kMostSeconds) renderSome(*document);
  return 0;
}
