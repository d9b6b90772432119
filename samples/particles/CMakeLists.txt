cmake_minimum_required(VERSION 3.21)
project(Particles LANGUAGES CXX CUDA)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CUDA_STANDARD 17)

find_package(CUDAToolkit 11.0 REQUIRED)

add_subdirectory(src)

add_executable(particles app/main.cpp)
target_link_libraries(particles PRIVATE simulation)
