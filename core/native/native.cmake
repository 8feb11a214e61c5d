# What only the native library has: links, presets and the C interface. Browsers have the first two in TypeScript, and
# load them only when they are used.
include(${CMAKE_CURRENT_LIST_DIR}/presets.cmake)
embed_presets(${CMAKE_CURRENT_BINARY_DIR}/generated/esker_presets.inc)
add_unit(native "" ../native)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/units/native.cpp PROPERTIES
  COMPILE_DEFINITIONS ESKER_EXPORTS INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/generated)
find_package(ZLIB REQUIRED)
target_link_libraries(esker_core PRIVATE ZLIB::ZLIB)

# The same objects as a shared library, which shows only the C interface.
add_library(esker_shared SHARED $<TARGET_OBJECTS:esker_core>)
add_library(esker::shared ALIAS esker_shared)
set_target_properties(esker_shared PROPERTIES EXPORT_NAME shared OUTPUT_NAME esker SOVERSION ${PROJECT_VERSION_MAJOR}
                                              LINKER_LANGUAGE CXX INSTALL_RPATH_USE_LINK_PATH ON)
target_include_directories(esker_shared PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                               $<INSTALL_INTERFACE:include>)
target_link_libraries(esker_shared PRIVATE Threads::Threads ZLIB::ZLIB hwy::hwy)
if(APPLE)
  target_link_options(esker_shared PRIVATE LINKER:-exported_symbol,_esker_*)
elseif(UNIX)
  target_link_options(esker_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map)
endif()
