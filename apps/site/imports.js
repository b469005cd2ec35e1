// The browser's side of browser.cpp, as a library of Emscripten's.
/* global addToLibrary, HEAPU8, stringToNewUTF8, UTF8ToString */
addToLibrary({
  btzeroDecodeText__deps: ["$stringToNewUTF8"],
  btzeroDecodeText: (bytes, size) =>
    stringToNewUTF8(new FileReaderSync().readAsText(new Blob([HEAPU8.slice(bytes, bytes + size)]))),

  btzeroHasLetter__deps: ["$UTF8ToString"],
  btzeroHasLetter: (text, size) =>
    size > 0 && new RegExp("\\p{L}", "u").test(UTF8ToString(text, size)),
});
