// Opens links or presets with the native library, for comparison with the WebAssembly builds.
//
//     core-open links < links
//     core-open presets
//
// A zero byte ends each link, and each of the two answers to it: "ok" and the canonical document, or the error's path
// and its message. For a preset, they are its name and its canonical document.
#include <iostream>

#include "binary_streams.h"
#include "esker/link.h"
#include "esker/presets.h"

namespace {

void answer(std::string_view first, std::string_view second) { std::cout << first << '\0' << second << '\0'; }

}  // namespace

int main(int count, char** arguments) try {
  useBinaryStreams();
  std::ios::sync_with_stdio(false);
  if (count == 2 && std::string_view(arguments[1]) == "presets") {
    for (const char* name : esker::presetNames()) answer(name, esker::openPreset(name).canonical());
    return 0;
  }
  for (std::string link; std::getline(std::cin, link, '\0');) {
    try {
      answer("ok", esker::openLink(link).canonical());
    } catch (const esker::Error& error) {
      answer(error.path(), error.what());
    }
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
