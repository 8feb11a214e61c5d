// Emscripten's libc++ is built with no inlining at all, which makes each step on a string a chain of calls. Reading a
// document is mostly such steps. The linker takes these definitions first.
#include <string>

template class std::basic_string<char>;
