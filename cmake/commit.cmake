# Run as a script at build time: writes OUTPUT, a header with the commit of the checkout SOURCE, and
# OUTPUT.d, which lists all that the answer depends on.

# git archive fills this in.
set(commit "$Format:%H$")
set(inputs "${CMAKE_CURRENT_LIST_FILE}")

function(git result)
  execute_process(COMMAND git -C "${SOURCE}" ${ARGN}
    OUTPUT_VARIABLE output OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  set(${result} "${output}" PARENT_SCOPE)
endfunction()

set(changes "")
if(EXISTS "${SOURCE}/.git")
  set(code *.cpp *.h *.cmake *CMakeLists.txt configs models :!tests :!examples)
  git(commit rev-parse --verify HEAD)
  git(changes diff --no-ext-diff --no-color HEAD -- ${code})
  git(files ls-files -- ${code})
  git(heads rev-parse --git-path HEAD --git-path logs/HEAD)
  string(REPLACE "\n" ";" files "${files}\n${heads}")
  foreach(file ${files})
    cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY "${SOURCE}")
    if(EXISTS "${file}")
      list(APPEND inputs "${file}")
    endif()
  endforeach()
endif()

if(commit MATCHES "^[0-9a-f]+$")
  string(SUBSTRING "${commit}" 0 12 commit)
else()
  set(commit unknown)
endif()
if(NOT changes STREQUAL "")
  # So that two builds with different edits can be told apart.
  string(SHA1 changes "${changes}")
  string(SUBSTRING "${changes}" 0 6 changes)
  string(APPEND commit "-dirty-${changes}")
endif()
file(CONFIGURE OUTPUT "${OUTPUT}" CONTENT "#define BTZERO_COMMIT \"${commit}\"\n")

list(PREPEND inputs "${OUTPUT}:")
list(TRANSFORM inputs REPLACE "([ #])" "\\\\\\1")
list(JOIN inputs " " rule)
file(WRITE "${OUTPUT}.d" "${rule}\n")
