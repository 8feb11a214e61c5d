include(cmake/libraries.cmake)

file(GLOB kernels CONFIGURE_DEPENDS src/kernels/*.cpp)
add_library(esker_core STATIC ${kernels})

# Compiles folders as one file, which is several times as fast, since short files spend their time on the same templates.
# So a private name must be unique within its unit. Every widget downloads the WebAssembly, which is why only the
# kernels are built for speed there.
function(add_unit name options)
  list(TRANSFORM ARGN REPLACE ".+" "src/\\0/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/src CONFIGURE_DEPENDS ${patterns})
  list(TRANSFORM sources REPLACE ".+" "#include \"\\0\"")
  list(JOIN sources "\n" includes)
  set(unit ${CMAKE_CURRENT_BINARY_DIR}/units/${name}.cpp)
  file(CONFIGURE OUTPUT ${unit} CONTENT "${includes}\n")
  target_sources(esker_core PRIVATE ${unit})
  if(EMSCRIPTEN)
    set_source_files_properties(${unit} PROPERTIES COMPILE_OPTIONS "${options}")
  endif()
endfunction()

add_unit(reader -Oz api document)
add_unit(evaluator -Oz compile operators operators/parents program)
add_unit(erosion -Os algorithms/erosion)
add_unit(processes -Os algorithms/processes)
add_unit(measures -Os algorithms/measures)
add_unit(filters -Os algorithms/drainage operators/filters)
add_unit(shapes -Oz algorithms/paths operators/shapes)
add_unit(sources -Os algorithms/noise algorithms/placing algorithms/regions algorithms/scatter base operators/sources operators/tiles)

add_library(esker::core ALIAS esker_core)
set_target_properties(esker_core PROPERTIES EXPORT_NAME core)
target_compile_features(esker_core PUBLIC cxx_std_20)
target_include_directories(esker_core PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                             $<INSTALL_INTERFACE:include>)

# What code that includes the private headers needs: the core itself, and its tests.
add_library(esker_internals INTERFACE)
target_include_directories(esker_internals INTERFACE src)
target_link_libraries(esker_internals INTERFACE esker_libraries)
target_compile_definitions(esker_internals INTERFACE JSON_NO_IO ESKER_THREADS=$<BOOL:${ESKER_THREADS}>)
# Wider or scalable vectors add compile time but no speed here.
if(NOT EMSCRIPTEN)
  target_compile_definitions(esker_internals INTERFACE
    "HWY_DISABLED_TARGETS=~(HWY_AVX3|HWY_AVX2|HWY_SSE4|HWY_SSE2|HWY_NEON_WITHOUT_AES|HWY_EMU128|HWY_SCALAR)")
endif()
if(MSVC)
  target_compile_options(esker_internals INTERFACE /fp:strict /utf-8 /bigobj)
else()
  # GCC takes the files of a unit for headers, and warns of their private types. GCC 12 also sees overlapping copies
  # inside std::string where there are none.
  target_compile_options(esker_internals INTERFACE "$<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage;-Wno-restrict>")
  # A fused multiply-add rounds differently, and only some processors have one.
  target_compile_options(esker_internals INTERFACE -ffp-contract=off -fno-fast-math -fno-math-errno
                                                   -Wall -Wextra -Wno-missing-field-initializers)
endif()
target_link_libraries(esker_core PRIVATE $<BUILD_INTERFACE:esker_internals>)

if(EMSCRIPTEN)
  # The JSON library would throw only for a fault of ours, which is a crash with or without its messages.
  target_compile_definitions(esker_internals INTERFACE HWY_COMPILE_ONLY_STATIC JSON_NOEXCEPTION)
  # The build asks the threaded module for the catalog. The other is the one that most widgets download.
  if(NOT ESKER_THREADS)
    target_compile_definitions(esker_core PUBLIC ESKER_NO_CATALOG)
  endif()
  return()
endif()

set_target_properties(esker_core PROPERTIES POSITION_INDEPENDENT_CODE ON)
find_package(Threads REQUIRED)
target_link_libraries(esker_core PRIVATE Threads::Threads $<INSTALL_INTERFACE:hwy::hwy>)
include(native/native.cmake)

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/esker)
write_basic_package_version_file(esker-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS esker_core esker_shared EXPORT esker-targets)
install(DIRECTORY include/esker DESTINATION include)
install(EXPORT esker-targets NAMESPACE esker:: DESTINATION ${package_directory})
install(FILES cmake/esker-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/esker-config-version.cmake
        DESTINATION ${package_directory})
