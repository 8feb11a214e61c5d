// Renders with the native library through its public headers, for comparison with the WebAssembly builds.
//
//     core-render THREADS AREAS OUTPUT... < document.json > bytes
//
// AREAS holds five numbers for each: "RESOLUTION X Y WIDTH HEIGHT".
// An output is a layer (floats), `map` (RGBA), `tiles` (floats) or `scatter` (six doubles an object).
#include <cstring>
#include <iostream>
#include <iterator>
#include <sstream>

#include "binary_streams.h"
#include "esker/engine.h"

namespace {

template <class T>
void print(const std::vector<T>& numbers) {
  std::cout.write(reinterpret_cast<const char*>(numbers.data()),
                  static_cast<std::streamsize>(numbers.size() * sizeof(T)));
}

void printOutput(esker::Engine& engine, const esker::Document& document, const esker::Area& area,
                 const std::string& name) {
  const esker::Window window = area.window.value_or(esker::Window{});
  std::vector<float> samples(name == "scatter" ? 0 : static_cast<size_t>(window.width * window.height));
  const esker::PatchSink store = [&](const esker::Patch& patch) {
    for (int64_t j = 0; j < patch.height; ++j) {
      std::memcpy(&samples[(patch.y + j) * window.width + patch.x], patch.samples + j * patch.stride,
                  patch.width * sizeof(float));
    }
  };
  const esker::ObjectSink printObjects = [](const std::vector<esker::PlacedObject>& objects) {
    for (const auto& [entry, u, v, height, rotation, size] : objects) {
      print(std::vector{static_cast<double>(entry), u, v, height, rotation, size});
    }
  };
  const auto job = name == "scatter" ? engine.startScatter(document, area, false, printObjects)
                   : name == "tiles" ? engine.startTiles(document, window, false, store)
                   : name == "map"   ? engine.startRender(document, {area, {}, {name}}, store)
                                     : engine.startRender(document, {area, {name}}, store);
  while (!job->step()) {
  }
  print(samples);
}

}  // namespace

int main(int count, char** arguments) try {
  useBinaryStreams();
  if (count < 4) throw std::invalid_argument("Usage: core-render THREADS AREAS OUTPUT...");
  const auto document = esker::Document::parse(std::string(std::istreambuf_iterator<char>(std::cin), {}));
  esker::Engine engine(std::stoi(arguments[1]));
  std::istringstream areas(arguments[2]);
  int64_t resolution = 0;
  for (esker::Window window; areas >> resolution >> window.x >> window.y >> window.width >> window.height;) {
    for (int i = 3; i < count; ++i) printOutput(engine, document, {resolution, window}, arguments[i]);
  }
} catch (const esker::Error& error) {
  std::cerr << error.path() << ": " << error.what() << '\n';
  return 2;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
