//===- Invocation.cpp - Clang's options for every parse -------------------===//

#include "Facts/Detail/Invocation.h"

namespace hipshift {

std::shared_ptr<clang::CompilerInvocation>
makeInvocation(ArrayRef<const char *> More) {
  SmallVector<const char *> Arguments{
      "-triple", "x86_64-unknown-linux-gnu", "-x", "cuda", "-std=gnu++20",
      "-nostdsysteminc", "-nobuiltininc", "-fgnuc-version=12", "-fexceptions",
      "-fcxx-exceptions", "-fno-char8_t", "-fgpu-rdc",
      // A corrected typo would be a fact about another program.
      "-fno-spell-checking",
      // Code that only draws a warning from nvcc must stay in the AST.
      "-Wno-everything", "-Wc++11-narrowing", "-Wno-error=c++11-narrowing",
      "-Wtypename-missing", "-Wreturn-mismatch", "-Waddress-of-temporary",
      "-Winvalid-constexpr", "-Wincrement-bool", "-Wnon-pod-varargs"};
  llvm::append_range(Arguments, More);
  clang::DiagnosticOptions Options;
  clang::DiagnosticsEngine Ignored(clang::DiagnosticIDs::create(), Options,
                                   new clang::IgnoringDiagConsumer);
  auto Invocation = std::make_shared<clang::CompilerInvocation>();
  clang::CompilerInvocation::CreateFromArgs(*Invocation, Arguments, Ignored);
  return Invocation;
}

} // namespace hipshift
