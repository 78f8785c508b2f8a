# A program of its own, since it replaces operator new.
retick_add_tests(net_memory net_rig)
