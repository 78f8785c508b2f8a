retick_add_library(core)
