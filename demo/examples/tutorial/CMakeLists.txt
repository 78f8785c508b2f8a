# The project that docs/guide/tutorial.md makes.
cmake_minimum_required(VERSION 3.21)
project(coins LANGUAGES CXX)

find_package(retick 2.0 REQUIRED)

add_executable(check check.cpp)
target_link_libraries(check PRIVATE retick::net)

add_executable(play play.cpp)
target_link_libraries(play PRIVATE retick::net)
