include(FetchContent)
FetchContent_Declare(googletest
  GIT_REPOSITORY https://github.com/google/googletest.git GIT_TAG v1.17.0 GIT_SHALLOW ON
  FIND_PACKAGE_ARGS NAMES GTest)
FetchContent_MakeAvailable(googletest)

set(is_sanitized 0)
if(ESKER_SANITIZE)
  set(is_sanitized 1)
endif()

function(add_tests name)
  add_executable(${name} ${ARGN} support.cpp)
  target_link_libraries(${name} PRIVATE esker::core esker_internals GTest::gtest_main)
  target_compile_definitions(${name} PRIVATE ESKER_SANITIZED=${is_sanitized})
  # Optimising the tests costs more time than it saves.
  if(NOT MSVC)
    target_compile_options(${name} PRIVATE -O0 -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
  endif()
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

file(GLOB tests CONFIGURE_DEPENDS *_test.cpp)
add_tests(core-tests ${tests})
# For the thread sanitizer.
add_tests(thread-tests EXCLUDE_FROM_ALL engine_test.cpp tile_bakes_test.cpp)

add_executable(core-render render_tool.cpp)
target_link_libraries(core-render PRIVATE esker::core)

add_executable(core-open open_tool.cpp)
target_link_libraries(core-open PRIVATE esker::core)

add_executable(fuzz-links EXCLUDE_FROM_ALL fuzz_links.cpp)
find_package(ZLIB REQUIRED)
target_link_libraries(fuzz-links PRIVATE esker::core ZLIB::ZLIB)
target_link_options(fuzz-links PRIVATE -fsanitize=fuzzer)

add_executable(fuzz-documents EXCLUDE_FROM_ALL fuzz_documents.cpp)
target_link_libraries(fuzz-documents PRIVATE esker::core)
target_link_options(fuzz-documents PRIVATE -fsanitize=fuzzer)
