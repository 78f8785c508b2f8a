# 32-bit WebAssembly, with Debian's emscripten. Building needs NODE_PATH=/usr/share/nodejs.

# Its output would take node's `fetch` for a browser's, and fail to load the .wasm file.
set(CMAKE_CROSSCOMPILING_EMULATOR node --no-experimental-fetch)
# For programs that run in Node.js and use its files. The page's folder clears them.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-sALLOW_MEMORY_GROWTH=1 -sEXIT_RUNTIME=1 -sNODERAWFS=1")
include(/usr/share/emscripten/cmake/Modules/Platform/Emscripten.cmake)
