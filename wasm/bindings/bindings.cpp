// Exposes the core to TypeScript; wasm/src/engine/core.ts states the same interface from the other side.
// A failure comes back as { path, message } rather than as an exception, so that anything thrown means a crash.
// Documents and jobs cross as addresses, since Embind's classes would add 5 KB to every widget's download.
#include <emscripten/bind.h>

#include "esker/engine.h"

namespace {

using Address = uintptr_t;
using emscripten::val;

/// Each instance of the module has one engine.
esker::Engine* engine = nullptr;
esker::ImageLibrary images;

template <class T>
T& at(Address address) {
  return *reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr)
}

/// A document, which may still be compiling.
struct Opening {
  std::optional<esker::Document> document;
  std::unique_ptr<esker::Job> job;
};

// NOLINTNEXTLINE(bugprone-unchecked-optional-access): the host waits for `compile` to finish.
const esker::Document& documentAt(Address address) { return *at<Opening>(address).document; }

/// It lives until JavaScript deletes it.
template <class T>
val handOver(std::unique_ptr<T> owned) {
  return val(reinterpret_cast<Address>(owned.release()));
}

val attempt(const std::function<val()>& work) {
  val failure = val::object();
  try {
    return work();
  } catch (const esker::Error& error) {
    failure.set("path", error.path());
    failure.set("message", std::string(error.what()));
  } catch (const std::bad_alloc&) {
    failure.set("path", "");
    failure.set("message", "There is not enough memory for this. Try a smaller grid or a smaller image.");
  }
  return failure;
}

/// Numbers past every limit stay past it, without a conversion that could overflow.
int64_t wholeNumber(const val& number) {
  return static_cast<int64_t>(std::clamp(number.as<double>(), -0x1p60, 0x1p60));
}

esker::Window windowOf(const val& window) {
  return {wholeNumber(window["x"]), wholeNumber(window["y"]), wholeNumber(window["width"]),
          wholeNumber(window["height"])};
}

esker::Area areaOf(const val& request) {
  esker::Area area{wholeNumber(request["resolution"])};
  if (!request["window"].isUndefined()) area.window = windowOf(request["window"]);
  if (!request["detail"].isUndefined()) area.detail = wholeNumber(request["detail"]);
  area.mirrorMargin = request["mirrorMargin"].isTrue();
  return area;
}

/// Pictures hold bytes that are no valid floats, so samples cross as plain bits.
esker::PatchSink patchSink(const val& onPatch) {
  return [onPatch](const esker::Patch& patch) {
    const size_t length = static_cast<size_t>(patch.height - 1) * patch.stride + patch.width;
    onPatch(patch.output, patch.x, patch.y, patch.width, patch.stride,
            emscripten::typed_memory_view(length, reinterpret_cast<const uint32_t*>(patch.samples)));
  };
}

esker::ObjectSink objectSink(const val& onObject) {
  return [onObject](const std::vector<esker::PlacedObject>& objects) {
    for (const esker::PlacedObject& object : objects) {
      onObject(object.entry, object.u, object.v, object.heightMetres, object.rotationDegrees, object.sizeMetres);
    }
  };
}

esker::PathSink pathSink(const val& onPath, const val& onWarning) {
  return [onPath, onWarning](const esker::Path& path) {
    onPath(path.name, path.kind, path.widthMetres,
           emscripten::typed_memory_view(3 * path.points.size(), path.points[0].data()));
    for (const esker::PathWarning& warning : path.warnings)
      onWarning(path.pointer, warning.message, warning.u, warning.v);
  };
}

/// Embind would make two copies of the bytes, which may hold large images.
val parse(const val& bytes) {
  return attempt([&] {
    std::string text(bytes["length"].as<size_t>(), 0);
    val(emscripten::typed_memory_view(text.size(), reinterpret_cast<uint8_t*>(text.data()))).call<void>("set", bytes);
    auto opening = std::make_unique<Opening>();
    opening->job = esker::Document::startParse(
        text, images, [&kept = opening->document](esker::Document document) { kept = std::move(document); });
    return handOver(std::move(opening));
  });
}

val compile(Address document) {
  return attempt([&] { return val(at<Opening>(document).job->step()); });
}

val startDescribe(Address document, const val& onText) {
  return attempt([&] {
    return handOver(documentAt(document).startDescribe([onText](const std::string& text) { onText(text); }));
  });
}

val addImage(const std::string& key, size_t length, const val& fill) {
  return attempt([&] {
    std::string base64(length, 0);
    fill(emscripten::typed_memory_view(length, reinterpret_cast<uint8_t*>(base64.data())));
    images.add(key, base64);
    return val::undefined();
  });
}

val startRender(Address document, const val& request, const val& onPatch) {
  return attempt([&] {
    const esker::RenderRequest native{areaOf(request), emscripten::vecFromJSArray<std::string>(request["layers"]),
                                      emscripten::vecFromJSArray<std::string>(request["pictures"]),
                                      request["draft"].isTrue()};
    return handOver(engine->startRender(documentAt(document), native, patchSink(onPatch)));
  });
}

val startSample(Address document, const val& request, const val& onPatch) {
  return attempt([&] {
    std::vector<esker::Position> points(request["points"]["length"].as<size_t>() / 2);
    val(emscripten::typed_memory_view(2 * points.size(), reinterpret_cast<double*>(points.data())))
        .call<void>("set", request["points"]);
    return handOver(engine->startSample(documentAt(document), std::move(points), request["layer"].as<std::string>(),
                                        request["draft"].isTrue(), patchSink(onPatch)));
  });
}

val startTiles(Address document, const val& request, const val& onPatch) {
  return attempt([&] {
    return handOver(engine->startTiles(documentAt(document), windowOf(request["window"]), request["draft"].isTrue(),
                                       patchSink(onPatch)));
  });
}

val startScatter(Address document, const val& request, const val& onObject) {
  return attempt([&] {
    return handOver(
        engine->startScatter(documentAt(document), areaOf(request), request["draft"].isTrue(), objectSink(onObject)));
  });
}

val startPaths(Address document, bool draft, const val& onPath, const val& onWarning) {
  return attempt(
      [&] { return handOver(engine->startPaths(documentAt(document), draft, pathSink(onPath, onWarning))); });
}

val step(Address job) {
  return attempt([&] { return val(at<esker::Job>(job).step()); });
}

}  // namespace

EMSCRIPTEN_BINDINGS(esker) {
  using emscripten::function;
#ifndef ESKER_NO_CATALOG
  function("catalog", &esker::catalog);
#endif
  function("startEngine", +[](int threads) { engine = new esker::Engine(threads); });
  function("addImage", &addImage);
  function("removeImage", +[](const std::string& key) { images.remove(key); });

  function("parse", &parse);
  function("compile", &compile);
  function("canonical", +[](Address document) { return documentAt(document).canonical(); });
  function("minimal", +[](Address document) { return documentAt(document).minimal(); });
  function("deleteDocument", +[](Address document) { delete &at<Opening>(document); });

  function("startDescribe", &startDescribe);
  function("startRender", &startRender);
  function("startSample", &startSample);
  function("startTiles", &startTiles);
  function("startPaths", &startPaths);
  function("startScatter", &startScatter);
  function("step", &step);
  function("progress", +[](Address job) { return at<esker::Job>(job).progress(); });
  function("isDraft", +[](Address job) { return at<esker::Job>(job).isDraft(); });
  function("isCoarse", +[](Address job) { return at<esker::Job>(job).isCoarse(); });
  function("deleteJob", +[](Address job) { delete &at<esker::Job>(job); });
}
