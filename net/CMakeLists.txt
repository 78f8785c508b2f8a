retick_add_library(net)
target_link_libraries(retick_net PUBLIC retick::snapshot)
