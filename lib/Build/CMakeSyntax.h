//===- CMakeSyntax.h - The commands of a CMake file -------------*- C++ -*-===//
//
// Follows the grammar in cmake-language(7). Nothing is evaluated, and all text
// is a slice of the input.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_BUILD_CMAKESYNTAX_H
#define HIPSHIFT_BUILD_CMAKESYNTAX_H

#include "Support/LLVM.h"
#include <string>
#include <vector>

namespace hipshift {

struct CMakeArgument {
  StringRef Spelling;
  /// Without its quotes or brackets.
  StringRef Text;

  bool isQuoted() const { return Spelling.size() != Text.size(); }
};

struct CMakeCommand {
  /// In lower case, since CMake ignores a command's case.
  std::string Name;
  /// From the name to the closing parenthesis.
  StringRef Spelling;
  /// With its indentation, any comment behind it, and the line end.
  StringRef Lines;
  /// Nested parentheses are left out.
  std::vector<CMakeArgument> Arguments;

  StringRef spelledName() const { return Spelling.take_front(Name.size()); }
  /// Empty if there are too few.
  StringRef argument(size_t Index) const {
    return Index < Arguments.size() ? Arguments[Index].Text : StringRef();
  }
  bool hasArgument(StringRef Text) const {
    return llvm::any_of(Arguments,
                        [&](const CMakeArgument &A) { return A.Text == Text; });
  }
  bool isOneOf(std::initializer_list<StringRef> Names) const {
    return llvm::is_contained(Names, Name);
  }
};

struct CMakeScript {
  std::vector<CMakeCommand> Commands;
  /// The text from where it stops being CMake, if it does.
  StringRef Malformed;
};

CMakeScript parseCMake(StringRef Text);

} // namespace hipshift

#endif // HIPSHIFT_BUILD_CMAKESYNTAX_H
