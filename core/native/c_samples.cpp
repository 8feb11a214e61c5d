// The C interface's engines, and the samples that they write into the caller's memory.
#include <algorithm>
#include <cstring>

#include "c_calls.h"
#include "document/wording.h"

namespace esker {
namespace {

std::string layerOrHeight(const char* layer) { return layer != nullptr ? layer : "height"; }

/// Renders one output, whose four bytes a sample are a float or RGBA.
template <class Element>
void renderInto(esker_engine* engine, const esker_document* document, const esker_area* area, RenderRequest request,
                Element* buffer, size_t capacity) {
  constexpr int64_t kElementsPerSample = 4 / static_cast<int64_t>(sizeof(Element));
  request.area = areaFromC(area);
  const PatchSink copy = [&](const Patch& patch) {
    for (int64_t j = 0; j < patch.height; ++j) {
      std::memcpy(buffer + ((patch.y + j) * area->width + patch.x) * kElementsPerSample,
                  patch.samples + j * patch.stride, patch.width * sizeof(float));
    }
  };
  // Starting checks the area, so its size cannot overflow below.
  const auto job = notNull(engine, "engine")->startRender(notNull(document, "document")->document, request, copy);
  const auto needed = static_cast<size_t>(area->width * area->height * kElementsPerSample);
  if (capacity < needed) {
    throw ArgumentError("This area needs a capacity of " + numeral(static_cast<double>(needed)) +
                        ", but the buffer's is " + numeral(static_cast<double>(capacity)) + ".");
  }
  finishJob(*job);
}

}  // namespace
}  // namespace esker

esker_status esker_create_engine(int32_t threads, esker_engine** engine) {
  return esker::guardedMaking(ESKER_BAD_REQUEST, engine, "engine",
                              [&] { return std::make_unique<esker_engine>(threads); });
}

void esker_free_engine(esker_engine* engine) { delete engine; }

esker_status esker_render(esker_engine* engine, const esker_document* document, const esker_area* area,
                          const char* layer, float* samples, size_t capacity) {
  return esker::guardedCall(ESKER_BAD_REQUEST, [&] {
    esker::renderInto(engine, document, area, {.layers = {esker::layerOrHeight(layer)}},
                      esker::notNull(samples, "samples"), capacity);
  });
}

esker_status esker_render_colors(esker_engine* engine, const esker_document* document, const esker_area* area,
                                 uint8_t* rgba, size_t capacity) {
  return esker::guardedCall(ESKER_BAD_REQUEST, [&] {
    esker::renderInto(engine, document, area, {.pictures = {"map"}}, esker::notNull(rgba, "rgba"), capacity);
  });
}

esker_status esker_sample(esker_engine* engine, const esker_document* document, const double* points, size_t count,
                          const char* layer, float* samples) {
  return esker::guardedCall(ESKER_BAD_REQUEST, [&] {
    if (count > 0) {
      esker::notNull(points, "points");
      esker::notNull(samples, "samples");
    }
    std::vector<esker::Position> positions(count);
    for (size_t index = 0; index < count; ++index) positions[index] = {points[2 * index], points[2 * index + 1]};
    const esker::Document& terrain = esker::notNull(document, "document")->document;
    std::ranges::copy(esker::notNull(engine, "engine")->sample(terrain, positions, esker::layerOrHeight(layer)),
                      samples);
  });
}
