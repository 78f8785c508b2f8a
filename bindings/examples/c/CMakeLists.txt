cmake_minimum_required(VERSION 3.21)
project(coins LANGUAGES C CXX)

find_package(retick 2.0 REQUIRED COMPONENTS c)
add_executable(coins coins.c main.c)
target_link_libraries(coins PRIVATE retick::c)
