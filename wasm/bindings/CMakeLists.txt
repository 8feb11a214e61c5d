add_executable(core bindings.cpp stand_ins.cpp strings.cpp)
target_link_libraries(core PRIVATE esker::core)
target_compile_options(core PRIVATE -Oz)
set_source_files_properties(strings.cpp PROPERTIES COMPILE_OPTIONS -Os)
target_link_options(core PRIVATE
  -lembind -sMODULARIZE -sEXPORT_ES6 -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sMALLOC=dlmalloc
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=1MB -sENVIRONMENT=web,worker,node
  -sINCOMING_MODULE_JS_API=wasmBinary,instantiateWasm,locateFile,mainScriptUrlOrBlob,print,printErr,wasmMemory)
target_link_options(core PRIVATE LINKER:--wrap=strtod,--wrap=snprintf,--wrap=_ZNSt3__220__throw_system_errorEiPKc)
# Both of these make the file longer, and its gzip shorter. -O3 would sort the functions by use, and so part those that
# are alike. Packing the data would swap its runs of zeros for addresses.
target_link_options(core PRIVATE -O2 -sBINARYEN_EXTRA_PASSES=--skip-pass=memory-packing)
set_target_properties(core PROPERTIES OUTPUT_NAME core-single)

if(ESKER_THREADS)
  set_target_properties(core PROPERTIES OUTPUT_NAME core-threads)
  target_link_options(core PRIVATE
    -sPTHREAD_POOL_SIZE=Module.helperThreads -sDEFAULT_PTHREAD_STACK_SIZE=512KB -sEXPORTED_RUNTIME_METHODS=PThread
    -Wno-pthreads-mem-growth --pre-js=${CMAKE_CURRENT_SOURCE_DIR}/node-workers.js)
endif()
