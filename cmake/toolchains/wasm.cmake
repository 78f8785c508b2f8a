# 32-bit WebAssembly, with Debian's emscripten, for programs that run in Node.js and use its files. Building needs
# NODE_PATH=/usr/share/nodejs.

# Its output would take node's `fetch` for a browser's, and fail to load the .wasm file.
set(CMAKE_CROSSCOMPILING_EMULATOR node --no-experimental-fetch)
set(CMAKE_EXE_LINKER_FLAGS_INIT "-sALLOW_MEMORY_GROWTH=1 -sEXIT_RUNTIME=1 -sNODERAWFS=1")
include(/usr/share/emscripten/cmake/Modules/Platform/Emscripten.cmake)
