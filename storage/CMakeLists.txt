btzero_library(storage/layout
  SOURCES layout/run_layout.cpp
  USES base)

set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
set(protos "${CMAKE_CURRENT_SOURCE_DIR}/tensorboard")
file(MAKE_DIRECTORY "${generated}")
add_custom_command(OUTPUT "${generated}/event.pb.h" "${generated}/event.pb.cc"
  COMMAND protobuf::protoc "--proto_path=${protos}" "--cpp_out=${generated}" event.proto
  DEPENDS "${protos}/event.proto" VERBATIM)
add_custom_target(generated_sources DEPENDS "${generated}/event.pb.h")
add_dependencies(generated_sources commit_header)

btzero_library(storage OPTIMISE g
  SOURCES book.cpp branch.cpp checkpoint.cpp config_changes.cpp config_file.cpp
          metrics_file.cpp metrics_line.cpp outputs.cpp recovery.cpp run_directory.cpp run_lock.cpp run_start.cpp
          starts.cpp stored_run.cpp upgrade.cpp tensorboard/event_file.cpp "${generated}/event.pb.cc"
  USES train
  LIBRARIES btz::isal protobuf::libprotobuf)
add_dependencies(btz_storage generated_sources)
target_include_directories(btz_storage SYSTEM PRIVATE "${generated}")
