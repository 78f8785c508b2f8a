retick_add_c_program(c-layout layout.c)
retick_add_output_test(compat.c_abi.FieldsLieWhereTheyWereReleased c-layout layout.txt)
