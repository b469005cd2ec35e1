# The programs hold their nets and configs, so they and their libraries are all that is installed.
install(TARGETS btzero-engine DESTINATION bin)
install(FILES LICENSE README.md DESTINATION share/doc/btzero)
install(DIRECTORY configs docs examples DESTINATION share/doc/btzero)

if(BTZERO_TORCH)
  # Libraries outside the system's folders are copied, since .env/ is deleted with the checkout.
  set(bundle lib/btzero)
  if(APPLE)
    set_target_properties(btzero PROPERTIES INSTALL_RPATH "@loader_path/../${bundle}")
  else()
    set_target_properties(btzero PROPERTIES INSTALL_RPATH "$ORIGIN/../${bundle}")
    # RPATH, unlike RUNPATH, also applies to what the libraries themselves load.
    target_link_options(btzero PRIVATE LINKER:--disable-new-dtags)
  endif()
  install(TARGETS btzero RUNTIME_DEPENDENCY_SET libraries DESTINATION bin)
  # The install script has policies of its own. This one only concerns backslashes in paths.
  install(CODE "if(POLICY CMP0207)\n  cmake_policy(SET CMP0207 NEW)\nendif()")
  # libcuda belongs to the driver.
  set(system_libraries
    PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|util|resolv|cuda)[.]so"
    POST_EXCLUDE_REGEXES "^/(usr/)?lib(64)?/" "^/System/")
  install(RUNTIME_DEPENDENCY_SET libraries DESTINATION ${bundle} ${system_libraries})

  # No scan finds what is opened by name: MKL's kernels for each processor, and on a GPU LibTorch's
  # linear algebra, cuDNN's engines and the compiler of kernels.
  file(GLOB opened "${BTZERO_TORCH_LIBRARY_DIR}/*.so*")
  # Not by its full version, which in conda is a link to a file of the same name.
  set(builtins "nvrtc-builtins[.]so([.][0-9]+[.][0-9]+)?")
  list(FILTER opened INCLUDE REGEX
    "/lib((mkl_(vml_|avx|mc|def)|torch_cuda_linalg|caffe2_nvrtc|cudnn_)[^/]*|${builtins})$")
  if(opened AND NOT BTZERO_TORCH_LIBRARY_DIR MATCHES "^/(usr/)?lib")
    install(CODE "set(opened [[${opened}]])\nset(system_libraries [==[${system_libraries}]==])")
    install(CODE [[
      file(GET_RUNTIME_DEPENDENCIES MODULES ${opened} RESOLVED_DEPENDENCIES_VAR needed
        CONFLICTING_DEPENDENCIES_PREFIX linked_twice ${system_libraries})
      file(INSTALL ${opened} ${needed} DESTINATION "${CMAKE_INSTALL_PREFIX}/lib/btzero"
        FOLLOW_SYMLINK_CHAIN)]])
  endif()
endif()

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "A self-play trainer for Breakthrough and its family")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_SYSTEM_NAME "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
include(CPack)
