# llama.cpp with one library for each kind of CPU, of which the app loads the best at start.
cmake_minimum_required(VERSION 3.21)
project(lesson_studio_llama C CXX)

set(BUILD_SHARED_LIBS ON CACHE BOOL "")
set(GGML_NATIVE OFF CACHE BOOL "")
set(GGML_BACKEND_DL ON CACHE BOOL "")
set(GGML_CPU_ALL_VARIANTS ON CACHE BOOL "")
set(CMAKE_PLATFORM_NO_VERSIONED_SONAME ON)
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH "$ORIGIN")
add_link_options(-s)
add_compile_options(-ffile-prefix-map=${LLAMA}=llama.cpp)
if(WIN32)
    # GCC does not align AVX data on Windows' stack.
    add_compile_options(-Wa,-muse-unaligned-vector-move)
    # Debian's MinGW headers lack the thread form of this structure; the process form has the same layout and values.
    add_compile_definitions(
        THREAD_POWER_THROTTLING_STATE=PROCESS_POWER_THROTTLING_STATE
        THREAD_POWER_THROTTLING_CURRENT_VERSION=PROCESS_POWER_THROTTLING_CURRENT_VERSION
        THREAD_POWER_THROTTLING_EXECUTION_SPEED=PROCESS_POWER_THROTTLING_EXECUTION_SPEED)
endif()

add_subdirectory(${LLAMA} llama)
# The arithmetic is all in ggml; optimising this library harder only lengthens the build.
target_compile_options(llama PRIVATE -O1)
