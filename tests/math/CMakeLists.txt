retick_add_tests(math retick::snapshot)

# Passes if the compiler refuses the case `name` of refused.cpp with `message`. Other arguments are options.
function(expect_refusal name message)
  add_test(NAME math.Refuses${name}
    COMMAND "${CMAKE_CXX_COMPILER}" -std=c++20 -fsyntax-only "-I${PROJECT_SOURCE_DIR}/core/include" -D${name}
            ${ARGN} "${CMAKE_CURRENT_SOURCE_DIR}/refused.cpp")
  set_tests_properties(math.Refuses${name} PROPERTIES PASS_REGULAR_EXPRESSION "${message}")
endfunction()

if(NOT MSVC)
  expect_refusal(ARunTimeFloat "Write 1.5_fx")
  expect_refusal(ALiteralOutOfRange "_fx literal must be")
  expect_refusal(AHexadecimalLiteral "_fx literal must be")
  expect_refusal(AnOverlongText "too long for the InlineString")
  expect_refusal(AVectorOfPointers "a pointer means nothing")
  # The standard library takes the byte order from this macro, so no cross compiler is needed.
  expect_refusal(ABigEndianTarget "needs a little-endian target"
    -U__BYTE_ORDER__ -D__BYTE_ORDER__=__ORDER_BIG_ENDIAN__)
endif()
