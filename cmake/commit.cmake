# Run as a script at build time: writes OUTPUT, a header that says what the program is made from, and
# OUTPUT.d, which lists all that the answer depends on. SOURCE is the checkout, and GAMES has the
# object files of the custom games.

# git archive fills this in.
set(commit "$Format:%H$")

function(git result)
  execute_process(COMMAND git --no-optional-locks -C "${SOURCE}" ${ARGN}
    OUTPUT_VARIABLE output OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  set(${result} "${output}" PARENT_SCOPE)
endfunction()

# Of the files' content, in their order.
function(digest result)
  set(hashes "")
  foreach(file ${ARGN})
    file(SHA1 "${file}" hash)
    string(APPEND hashes "${hash}")
  endforeach()
  string(SHA1 hash "${hashes}")
  string(SUBSTRING "${hash}" 0 12 hash)
  set(${result} "${hash}" PARENT_SCOPE)
endfunction()

# The code is found without git, which does not know a new file, nor a copy of the source.
string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${SOURCE}")
file(GLOB folders RELATIVE "${SOURCE}" "${pattern}/*/CMakeLists.txt")
list(TRANSFORM folders REPLACE "/CMakeLists.txt$" "")
list(REMOVE_ITEM folders tests)
list(APPEND folders apps cmake configs models)
set(patterns ${folders})
list(TRANSFORM patterns APPEND "/*")
list(TRANSFORM patterns PREPEND "${pattern}/")
file(GLOB_RECURSE code RELATIVE "${SOURCE}" ${patterns})
list(FILTER code INCLUDE REGEX "[.](c|cc|cpp|h|hpp|inc|proto|py|cmake|txt|yaml|safetensors)$")
# Editors leave hidden files, and a build may be made among the sources.
list(FILTER code EXCLUDE REGEX "/([.]|CMakeFiles/|generated/)")
list(APPEND code CMakeLists.txt)
list(TRANSFORM code PREPEND "${SOURCE}/" OUTPUT_VARIABLE inputs)
digest(sources ${inputs})

set(games "")
if(GAMES)
  digest(games ${GAMES})
endif()

# These two are taken in whole, so a new file in them needs no edit elsewhere.
list(APPEND inputs "${SOURCE}/configs" "${SOURCE}/models")
set(changes "")
if(EXISTS "${SOURCE}/.git")
  git(commit rev-parse --verify HEAD)
  git(changes status --porcelain --untracked-files=all -- ${code})
  git(heads rev-parse --git-path HEAD --git-path logs/HEAD)
  string(REPLACE "\n" ";" heads "${heads}")
  foreach(file ${heads})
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
  string(SUBSTRING "${sources}" 0 6 edits)
  string(APPEND commit "-dirty-${edits}")
endif()
file(CONFIGURE OUTPUT "${OUTPUT}" CONTENT "#define BTZERO_COMMIT \"${commit}\"
#define BTZERO_SOURCES_DIGEST \"${sources}\"
#define BTZERO_GAMES_DIGEST \"${games}\"
")

list(PREPEND inputs "${OUTPUT}:")
list(TRANSFORM inputs REPLACE "([ #])" "\\\\\\1")
list(JOIN inputs " " rule)
file(WRITE "${OUTPUT}.d" "${rule}\n")
