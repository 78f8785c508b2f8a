# Code that must not compile, and the message that must say why.

if(MSVC)
  return()
endif()

# Passes if the compiler refuses the case `name` of `file` with `message`. With ONLY there must be no other error.
# Other arguments are compiler options.
function(expect_error file name message)
  cmake_parse_arguments(PARSE_ARGV 3 arg ONLY "" "")
  set(command "${CMAKE_CXX_COMPILER}" -std=c++20 -fsyntax-only "-I${PROJECT_SOURCE_DIR}/core/include"
    "-I${PROJECT_SOURCE_DIR}/snapshot/include" "-I${PROJECT_SOURCE_DIR}/net/include"
    -D${name} ${arg_UNPARSED_ARGUMENTS} "${CMAKE_CURRENT_SOURCE_DIR}/${file}")
  add_test(NAME build.compile_errors.${name}
    COMMAND "${CMAKE_COMMAND}" "-DCOMMAND=${command}" "-DMESSAGE=${message}" -DONLY=${arg_ONLY}
            -P "${CMAKE_CURRENT_SOURCE_DIR}/expect_error.cmake")
  set_tests_properties(build.compile_errors.${name} PROPERTIES LABELS compiles ENVIRONMENT LC_ALL=C)
endfunction()

function(expect_field_error name type message)
  expect_error(fields.cpp ${name} "${message}" ONLY "-DFIELD=${type}")
endfunction()

expect_field_error(APointer "int*" "Use a retick::Entity")
expect_field_error(ASmartPointer "std::shared_ptr<int>" "Use a retick::Entity")
expect_field_error(AVectorOfPointers "retick::InlineVector<int*,2>" "a pointer means nothing")
expect_field_error(AString "std::string" "Use retick::InlineString")
expect_field_error(AVector "std::vector<int>" "Use retick::List<T>, retick::InlineVector")
expect_field_error(AnOptional "std::optional<int>" "Use a bool beside the value")
expect_field_error(AVariant "std::variant<int,float>" "Use an enum and a field for each")
expect_field_error(AUnion "Number" "Use an enum and a field for each")
expect_field_error(APair "std::pair<int,int>" "Use a struct with named fields")
expect_field_error(ALibraryClass "std::bitset<9>" "keep its value in numbers")
expect_field_error(AnUndeclaredStruct "Undeclared" "Write RETICK_COMPONENT")
expect_field_error(AStaticField "static int" "a reference or static")

expect_error(fields.cpp ABitField "cannot be a bit-field" ONLY)
expect_error(fields.cpp ABaseClass "cannot have a base class" ONLY)
expect_error(fields.cpp AnUnlistedBaseClass "cannot have a base class" ONLY)
expect_error(fields.cpp APrivateField "not a public field" ONLY)
expect_error(fields.cpp AMisspelledField "not a public field" ONLY)
expect_error(fields.cpp AVirtualFunction "no virtual function" ONLY)
expect_error(fields.cpp AConstructorAndPadding "must have no constructor" ONLY)
expect_error(fields.cpp AnUnlistedField "list every field" ONLY)
expect_error(fields.cpp AnUnlistedFieldThatFitsThePadding "list every field" ONLY)
expect_error(fields.cpp AnUnlistedFieldWithNoDefault "list every field" ONLY)
expect_error(fields.cpp AFieldListedTwice "listed twice" ONLY)

expect_error(components.cpp ACopyOfAList "deleted")
expect_error(components.cpp ALoopOverAList "Use world.read" ONLY)
expect_error(components.cpp AnEnumThatIsDeclaredTooLate "write RETICK_ENUM before")
expect_error(components.cpp AListOutsideAWorld "a List lives only in a world")
expect_error(components.cpp AnUndeclaredComponent "Write RETICK_COMPONENT" ONLY)
expect_error(components.cpp TwoComponentsOfOneName "two components of one name")
expect_error(components.cpp TheValueOfATag "a tag has no value")
expect_error(components.cpp AWriteToAConstComponent "must be const")
expect_error(components.cpp AWritableComponentByValue "writable component by value" ONLY)
expect_error(components.cpp AWritableComponentByAuto "writable component by value" ONLY)
expect_error(components.cpp ACallbackThatReturnsFalse "use a range-for and break" ONLY)
expect_error(components.cpp AReleaseHookThatTakesTheWorld "declare the hook as")
expect_error(components.cpp AReleaseHookOnATag "cannot have a release hook")
expect_error(components.cpp ASystemWithState "may not capture")
expect_error(components.cpp ADeclarationInsideAClass "outside any class")
expect_error(components.cpp ALoopOverATemporaryWorld "outlive a temporary world")

expect_error(game.cpp AStepThatCopiesTheWorld "a step must be void")
expect_error(game.cpp DrawingWithoutItsHeader "include <retick/core/debug_draw.hpp>")
expect_error(game.cpp AMutableStep "a step may not be mutable" ONLY)
expect_error(game.cpp AGenericStepWithAssets "a step must be void")
expect_error(game.cpp AnInputFunctionWithoutParameters "an input function must be")
expect_error(game.cpp AScratchWithNoDefault "Scratch needs a default constructor" ONLY)
expect_error(game.cpp AStepWithoutItsAssets "this step reads assets" ONLY)
expect_error(game.cpp AMoveOnlyFunctionThatIsNotMoved "pass it with std::move" ONLY)
expect_error(game.cpp AnUndeclaredCommand "declare a command with")
expect_error(game.cpp AnOversizedCommand "at most 16,380 bytes")

expect_error(parallel.cpp AParallelBodyWithState "may not be mutable" ONLY)
expect_error(parallel.cpp AParallelBodyThatCopies "writable component by value" ONLY)
expect_error(parallel.cpp DeferredChangesToAConstWorld "unless the world is const" ONLY)
expect_error(parallel.cpp ADeferredCallThatCaptures "may not capture" ONLY)

expect_error(math.cpp ARunTimeFloat "Write 1.5_fx")
expect_error(math.cpp ALiteralOutOfRange "_fx literal must be")
expect_error(math.cpp AHexadecimalLiteral "_fx literal must be")
expect_error(math.cpp AnOverlongText "too long for the InlineString")
# The standard library takes the byte order from this macro, so no cross compiler is needed.
expect_error(math.cpp ABigEndianTarget "needs a little-endian target"
  -U__BYTE_ORDER__ -D__BYTE_ORDER__=__ORDER_BIG_ENDIAN__)

# With no case chosen the files compile, so each error is due to its case.
add_library(compile_errors_without_a_case OBJECT components.cpp fields.cpp game.cpp math.cpp parallel.cpp)
target_link_libraries(compile_errors_without_a_case PRIVATE retick::net)
# A game that turns on the usual warnings gets none from the headers, or from options that it fills in part.
set_source_files_properties(game.cpp PROPERTIES COMPILE_OPTIONS "-Wall;-Wextra;-Werror=missing-field-initializers")
