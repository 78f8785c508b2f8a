# A game that loads a level. Its source is that of the example, in the folder EXAMPLE.
cmake_minimum_required(VERSION 3.21)
project(with_content LANGUAGES CXX)

find_package(retick 2.0 REQUIRED COMPONENTS content)

add_executable(game "${EXAMPLE}/main.cpp")
target_link_libraries(game PRIVATE retick::content retick::imgui)
