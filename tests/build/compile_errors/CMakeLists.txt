# Code that must not compile, and the message that must say why.

if(MSVC)
  return()
endif()

# Passes if the compiler refuses the case `name` of `file` with `message`. Other arguments are options.
function(expect_error file name message)
  add_test(NAME build.compile_errors.${name}
    COMMAND "${CMAKE_CXX_COMPILER}" -std=c++20 -fsyntax-only "-I${PROJECT_SOURCE_DIR}/core/include"
            "-I${PROJECT_SOURCE_DIR}/snapshot/include" "-I${PROJECT_SOURCE_DIR}/net/include"
            -D${name} ${ARGN} "${CMAKE_CURRENT_SOURCE_DIR}/${file}")
  set_tests_properties(build.compile_errors.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${message}" LABELS compiles)
endfunction()

expect_error(components.cpp APointer "Use a retick::Entity")
expect_error(components.cpp AString "Use retick::InlineString")
expect_error(components.cpp AVector "Use retick::InlineVector")
expect_error(components.cpp AnUnlistedField "list every field")
expect_error(components.cpp AnUnlistedFieldThatFitsThePadding "list every field")
expect_error(components.cpp AnUnlistedFieldWithNoDefault "list every field")
expect_error(components.cpp TwoComponentsOfOneName "two components of one name")
expect_error(components.cpp AFieldListedTwice "listed twice")
expect_error(components.cpp AnUndeclaredStruct "Write RETICK_COMPONENT")
expect_error(components.cpp TheValueOfATag "a tag has no value")
expect_error(components.cpp AWriteToAConstComponent "must be const")
expect_error(components.cpp ASystemWithState "may not capture")
expect_error(components.cpp ADeclarationInsideAClass "outside any class")
expect_error(components.cpp ALoopOverATemporaryWorld "outlive a temporary world")

expect_error(game.cpp AStepThatCopiesTheWorld "a step must be void")
expect_error(game.cpp AGenericStepWithAssets "a step must be void")
expect_error(game.cpp AnInputFunctionWithoutParameters "an input function must be")
expect_error(game.cpp AnUndeclaredCommand "declare a command with")
expect_error(game.cpp AnOversizedCommand "at most 764 bytes")

expect_error(math.cpp ARunTimeFloat "Write 1.5_fx")
expect_error(math.cpp ALiteralOutOfRange "_fx literal must be")
expect_error(math.cpp AHexadecimalLiteral "_fx literal must be")
expect_error(math.cpp AnOverlongText "too long for the InlineString")
expect_error(math.cpp AVectorOfPointers "a pointer means nothing")
# The standard library takes the byte order from this macro, so no cross compiler is needed.
expect_error(math.cpp ABigEndianTarget "needs a little-endian target"
  -U__BYTE_ORDER__ -D__BYTE_ORDER__=__ORDER_BIG_ENDIAN__)

# With no case chosen the files compile, so each error is due to its case.
add_library(compile_errors_without_a_case OBJECT components.cpp game.cpp math.cpp)
target_link_libraries(compile_errors_without_a_case PRIVATE retick::net)
# A game that turns on the usual warnings gets none from the headers, or from options that it fills in part.
set_source_files_properties(game.cpp PROPERTIES COMPILE_OPTIONS "-Wall;-Wextra;-Werror=missing-field-initializers")
