btzero_library(base
  SOURCES cgroup.cpp clock.cpp fork_join.cpp huge_pages.cpp machine.cpp range.cpp refuse.cpp task_thread.cpp
          text.cpp thread_pool.cpp zeroed_memory.cpp io/checksummed_file.cpp io/csv.cpp io/files.cpp
          io/json.cpp io/safetensors.cpp
  LIBRARIES ZLIB::ZLIB
  PUBLIC_LIBRARIES fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)

if(EMSCRIPTEN)
  # The libraries of what follows have no packages for WebAssembly: see apps/site/browser.cpp.
  add_library(btz_base_system INTERFACE)
  return()
endif()
target_sources(btz_base PRIVATE io/checksum.cpp)

btzero_library(base/system
  SOURCES system/log.cpp system/npz_file.cpp system/processor_name.cpp system/subprocess.cpp
          system/text_file.cpp system/unpack.cpp system/zip_writer.cpp
  USES base
  LIBRARIES btz::isal btz::uv ICU::uc LibArchive::LibArchive spdlog::spdlog ZLIB::ZLIB)
