# Writes the names and texts of core/presets as C++, for presets.cpp.
function(embed_presets output)
  file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/presets/*.json)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(names "")
  set(texts "")
  foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    file(READ ${file} hex HEX)
    string(REGEX REPLACE ".." "\\\\x\\0" escaped "${hex}")
    # MSVC takes only short literals, so each line is one.
    string(REPLACE "\\x0a" "\\x0a\"\n\"" escaped "${escaped}")
    string(APPEND names "\"${name}\",\n")
    string(APPEND texts "\"${escaped}\",\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT
       "constexpr const char* kPresetNames[] = {\n@names@};\nconstexpr const char* kPresetTexts[] = {\n@texts@};\n")
endfunction()
