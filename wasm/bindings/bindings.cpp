// Exposes the core to TypeScript; wasm/src/engine/core.ts states the same interface from the other side.
// A failure comes back as { path, message } rather than as an exception, so that anything thrown means a crash.
#include <emscripten/bind.h>

#include "esker/engine.h"

namespace {

using emscripten::val;

template <class Work>
val attempt(Work work) {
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

class Core {
 public:
  explicit Core(int threads) : engine_(threads) {}

  val parse(const std::string& text) {
    return attempt([&] { return val(esker::Document::parse(text, images_)); });
  }

  val addImage(const std::string& key, const std::string& base64) {
    return attempt([&] {
      images_.add(key, base64);
      return val::undefined();
    });
  }

  void removeImage(const std::string& key) { images_.remove(key); }

  val startRender(const esker::Document& document, const val& request, const val& onPatch) {
    return attempt([&] {
      const esker::RenderRequest native{areaOf(request), emscripten::vecFromJSArray<std::string>(request["layers"]),
                                        emscripten::vecFromJSArray<std::string>(request["pictures"]),
                                        request["draft"].isTrue()};
      return handOver(engine_.startRender(document, native, patchSink(onPatch)));
    });
  }

  val startSample(const esker::Document& document, const val& request, const val& onPatch) {
    return attempt([&] {
      std::vector<esker::Position> points(request["points"]["length"].as<size_t>() / 2);
      val(emscripten::typed_memory_view(2 * points.size(), reinterpret_cast<double*>(points.data())))
          .call<void>("set", request["points"]);
      return handOver(engine_.startSample(document, std::move(points), request["layer"].as<std::string>(),
                                          request["draft"].isTrue(), patchSink(onPatch)));
    });
  }

  val startTiles(const esker::Document& document, const val& request, const val& onPatch) {
    return attempt([&] {
      return handOver(
          engine_.startTiles(document, windowOf(request["window"]), request["draft"].isTrue(), patchSink(onPatch)));
    });
  }

  val startScatter(const esker::Document& document, const val& request, const val& onObject) {
    return attempt([&] {
      return handOver(engine_.startScatter(document, areaOf(request), request["draft"].isTrue(), objectSink(onObject)));
    });
  }

  val startPaths(const esker::Document& document, bool draft, const val& onPath, const val& onWarning) {
    return attempt([&] { return handOver(engine_.startPaths(document, draft, pathSink(onPath, onWarning))); });
  }

 private:
  static val handOver(std::unique_ptr<esker::Job> job) { return val(std::shared_ptr<esker::Job>(std::move(job))); }

  esker::Engine engine_;
  esker::ImageLibrary images_;
};

val step(esker::Job& job) {
  return attempt([&] { return val(job.step()); });
}

}  // namespace

EMSCRIPTEN_BINDINGS(esker) {
  emscripten::function("catalog", &esker::catalog);
  emscripten::class_<esker::Document>("Document")
      .function("canonical", &esker::Document::canonical)
      .function("minimal", &esker::Document::minimal)
      .function("describe", &esker::Document::describe);
  emscripten::class_<esker::Job>("Job")
      .smart_ptr<std::shared_ptr<esker::Job>>("JobHandle")
      .function("step", &step)
      .function("progress", &esker::Job::progress)
      .function("isDraft", &esker::Job::isDraft)
      .function("isCoarse", &esker::Job::isCoarse);
  emscripten::class_<Core>("Core")
      .constructor<int>()
      .function("parse", &Core::parse)
      .function("addImage", &Core::addImage)
      .function("removeImage", &Core::removeImage)
      .function("startRender", &Core::startRender)
      .function("startSample", &Core::startSample)
      .function("startTiles", &Core::startTiles)
      .function("startPaths", &Core::startPaths)
      .function("startScatter", &Core::startScatter);
}
