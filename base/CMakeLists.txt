btzero_library(base ENGINE
  SOURCES cgroup.cpp clock.cpp fork_join.cpp huge_pages.cpp machine.cpp range.cpp task_thread.cpp
          text.cpp thread_pool.cpp zeroed_memory.cpp io/checksummed_file.cpp io/files.cpp
          io/json.cpp io/safetensors.cpp
  HOT softmax.cpp
  USES fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
  PRIVATELY_USES ZLIB::ZLIB)
if(NOT EMSCRIPTEN)
  target_sources(btz_base PRIVATE io/checksum.cpp)
endif()

btzero_library(base_full
  SOURCES log.cpp processor_name.cpp subprocess.cpp io/csv.cpp
          io/npz_file.cpp io/text_file.cpp io/unpack.cpp io/zip_writer.cpp
  USES btz_base
  PRIVATELY_USES btz::isal btz::uv ICU::i18n ICU::uc LibArchive::LibArchive spdlog::spdlog ZLIB::ZLIB)
