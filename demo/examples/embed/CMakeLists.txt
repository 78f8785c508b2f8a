# A game that uses the installed retick. Copy this folder anywhere, and run:
#   cmake -B build -DCMAKE_PREFIX_PATH=<where retick is installed> && cmake --build build && build/embed
cmake_minimum_required(VERSION 3.21)
project(embed LANGUAGES CXX)

find_package(retick 2.0 REQUIRED)

add_executable(embed main.cpp)
target_link_libraries(embed PRIVATE retick::net)
