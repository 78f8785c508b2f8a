# Code that must not compile, and the message that must say why.

if(MSVC)
  return()
endif()

# Passes if the compiler refuses the case `name` of `file` with `message`. Other arguments are options.
function(expect_refusal file name message)
  add_test(NAME refusals.${name}
    COMMAND "${CMAKE_CXX_COMPILER}" -std=c++20 -fsyntax-only "-I${PROJECT_SOURCE_DIR}/core/include"
            "-I${PROJECT_SOURCE_DIR}/snapshot/include" "-I${PROJECT_SOURCE_DIR}/net/include"
            -D${name} ${ARGN} "${CMAKE_CURRENT_SOURCE_DIR}/${file}")
  set_tests_properties(refusals.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${message}" LABELS compiles)
endfunction()

expect_refusal(components.cpp APointer "Use a retick::Entity")
expect_refusal(components.cpp AString "Use retick::InlineString")
expect_refusal(components.cpp AVector "Use retick::InlineVector")
expect_refusal(components.cpp AnUnlistedField "list every field")
expect_refusal(components.cpp AnUnlistedFieldThatFitsThePadding "list every field")
expect_refusal(components.cpp AnUnlistedFieldWithNoDefault "list every field")
expect_refusal(components.cpp TwoComponentsOfOneName "two components of one name")
expect_refusal(components.cpp AFieldListedTwice "listed twice")
expect_refusal(components.cpp AnUndeclaredStruct "Write RETICK_COMPONENT")
expect_refusal(components.cpp TheValueOfATag "a tag has no value")
expect_refusal(components.cpp AWriteToAConstComponent "must be const")
expect_refusal(components.cpp ASystemWithState "may not capture")
expect_refusal(components.cpp ADeclarationInsideAClass "outside any class")
expect_refusal(components.cpp ALoopOverATemporaryWorld "outlive a temporary world")

expect_refusal(game.cpp AStepThatCopiesTheWorld "a step must be void")
expect_refusal(game.cpp AGenericStepWithAssets "a step must be void")
expect_refusal(game.cpp AnInputFunctionWithoutParameters "an input function must be")
expect_refusal(game.cpp AnUndeclaredCommand "declare a command with")
expect_refusal(game.cpp AnOversizedCommand "at most 764 bytes")

expect_refusal(math.cpp ARunTimeFloat "Write 1.5_fx")
expect_refusal(math.cpp ALiteralOutOfRange "_fx literal must be")
expect_refusal(math.cpp AHexadecimalLiteral "_fx literal must be")
expect_refusal(math.cpp AnOverlongText "too long for the InlineString")
expect_refusal(math.cpp AVectorOfPointers "a pointer means nothing")
# The standard library takes the byte order from this macro, so no cross compiler is needed.
expect_refusal(math.cpp ABigEndianTarget "needs a little-endian target"
  -U__BYTE_ORDER__ -D__BYTE_ORDER__=__ORDER_BIG_ENDIAN__)

# With no case chosen the files compile, so each refusal is due to its case.
add_library(refusals_without_a_case OBJECT components.cpp game.cpp math.cpp)
target_link_libraries(refusals_without_a_case PRIVATE retick::net)
# A game that turns on the usual warnings gets none from the headers, or from options that it fills in part.
set_source_files_properties(game.cpp PROPERTIES COMPILE_OPTIONS "-Wall;-Wextra;-Werror=missing-field-initializers")
