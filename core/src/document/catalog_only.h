// Titles, help and sliders are read only by the catalog, which the build writes once. So the WebAssembly that widgets
// download is built with ESKER_NO_CATALOG, and leaves them out.
#pragma once

namespace esker {

#ifndef ESKER_NO_CATALOG
inline constexpr bool kHasCatalog = true;

template <class T>
using CatalogOnly = T;
#else
inline constexpr bool kHasCatalog = false;

template <class T>
struct CatalogOnly {
  constexpr CatalogOnly() = default;
  constexpr CatalogOnly(T /*dropped*/) {}  // NOLINT(google-explicit-constructor): it stands in for a T.
};
#endif

}  // namespace esker
