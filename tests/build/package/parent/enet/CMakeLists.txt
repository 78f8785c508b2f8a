# A target shaped like ENet's own, which keeps its include folder to itself. The code is the system's.
file(COPY "${ENET_INCLUDE}/enet" DESTINATION include)
include_directories("${CMAKE_CURRENT_BINARY_DIR}/include")

file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(enet STATIC "${CMAKE_CURRENT_BINARY_DIR}/empty.cpp")
target_link_libraries(enet "${ENET}")
