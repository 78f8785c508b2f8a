// What emscripten gives its JavaScript libraries, for the type check.
declare const HEAPU8: Uint8Array<ArrayBuffer>;
declare const HEAPF32: Float32Array;
declare const Module: { context: CanvasRenderingContext2D };
declare const LibraryManager: { library: object };
declare function UTF8ToString(pointer: number): string;
declare function autoAddDeps(library: object, name: string): void;
declare function mergeInto(target: object, library: object): void;

// A library's member `$Name` becomes the global `Name`.
declare const Retick: (typeof RetickLibrary)["$Retick"];
declare const Paint: (typeof CanvasLibrary)["$Paint"];
