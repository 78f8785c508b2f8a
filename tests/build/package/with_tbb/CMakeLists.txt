# A game that runs its parallel loops on oneTBB.
cmake_minimum_required(VERSION 3.21)
project(with_tbb LANGUAGES CXX)

find_package(retick 2.0 REQUIRED COMPONENTS tbb)

add_executable(game main.cpp)
target_link_libraries(game PRIVATE retick::core retick::tbb)
