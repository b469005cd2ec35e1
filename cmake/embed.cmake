# Puts files into a target. It defines `std::span<const btz::EmbeddedFile> btz::<getter>()`, which
# the target's own header declares.
function(btzero_embed target getter)
  set(assembly "")
  set(declarations "")
  set(entries "")
  foreach(path ${ARGN})
    get_filename_component(path "${path}" ABSOLUTE)
    get_filename_component(name "${path}" NAME)
    string(MAKE_C_IDENTIFIER "${getter}_${name}" symbol)
    # The symbols are global, since the linker for ARM gives local ones all the same address.
    string(APPEND assembly ".globl ${symbol}, ${symbol}_end\n${symbol}: .incbin \"${path}\"\n${symbol}_end:\n")
    string(APPEND declarations
      "extern const char ${symbol}[] asm(\"${symbol}\");\n"
      "extern const char ${symbol}_end[] asm(\"${symbol}_end\");\n")
    string(APPEND entries "      {\"${name}\", {${symbol}, ${symbol}_end}},\n")
    list(APPEND paths "${path}")
  endforeach()
  set(section ".section .rodata")
  if(APPLE)
    set(section ".const_data")
  endif()

  set(source "${CMAKE_CURRENT_BINARY_DIR}/${target}_${getter}.cpp")
  # The assembler reads megabytes at once, where a compiler would take minutes over an array.
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
#include <span>

#include "base/embedded.h"

asm(R"(@section@
@assembly@.text)");

@declarations@
namespace btz {
std::span<const EmbeddedFile> @getter@() {
  static const EmbeddedFile kFiles[] = {
@entries@  };
  return kFiles;
}
}  // namespace btz
]])
  target_sources(${target} PRIVATE "${source}")
  set_source_files_properties("${source}" PROPERTIES
    OBJECT_DEPENDS "${paths}" SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
