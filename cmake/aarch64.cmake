# The toolchain file of `.ci/run arm`: Debian's cross compiler, with qemu to run the tests.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind LIBRARY INCLUDE PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L "${CMAKE_SYSROOT}")
# The compiler's own C headers can be older than the sysroot's, and the two must not mix.
set(headers "${CMAKE_SYSROOT}/usr/include")
set(CMAKE_CXX_FLAGS_INIT "-Wno-psabi -isystem \"${headers}/aarch64-linux-gnu\" -isystem \"${headers}\"")
