#pragma once

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

/// Windows would take the bytes of standard input and output for text, and change them.
inline void useBinaryStreams() {
#ifdef _WIN32
  _setmode(0, _O_BINARY);
  _setmode(1, _O_BINARY);
#endif
}
