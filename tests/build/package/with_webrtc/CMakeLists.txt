# A game that plays across the internet. tests/bindings/install.sh builds it, since that package has the component.
cmake_minimum_required(VERSION 3.21)
project(with_webrtc LANGUAGES CXX)

find_package(retick 2.0 REQUIRED COMPONENTS encryption webrtc)

add_executable(game main.cpp)
target_link_libraries(game PRIVATE retick::encryption retick::webrtc)
