//===- Invocation.cpp - Setting Clang up, cheaply -------------------------===//

#include "Facts/Invocation.h"
#include "Facts/Prelude.h"
#include "clang/Basic/Builtins.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/DenseSet.h"

namespace hipshift {

static clang::CompilerInvocation commonInvocation() {
  constexpr const char *Arguments[] = {
      "-triple", "x86_64-unknown-linux-gnu", "-x", "cuda", "-std=gnu++20",
      "-nostdsysteminc", "-nobuiltininc", "-fgnuc-version=12", "-fexceptions",
      "-fcxx-exceptions",
      // A corrected typo would be a fact about another program.
      "-fno-spell-checking",
      // Nobody reads these, and they take analyses of their own.
      "-Wno-return-type", "-Wno-format",
      // nvcc accepts these, so the code must stay in the AST.
      "-Wno-error=c++11-narrowing", "-Wno-error=register",
      "-Wno-non-pod-varargs"};
  clang::DiagnosticOptions Options;
  clang::DiagnosticsEngine Ignored(clang::DiagnosticIDs::create(), Options,
                                   new clang::IgnoringDiagConsumer);
  clang::CompilerInvocation Common;
  clang::CompilerInvocation::CreateFromArgs(Common, Arguments, Ignored);
  return Common;
}

std::shared_ptr<clang::CompilerInvocation>
invocationFor(const ParseInputs &Inputs) {
  static const clang::CompilerInvocation Common = commonInvocation();
  auto Own = std::make_shared<clang::CompilerInvocation>(Common);
  for (StringRef Define : Inputs.Defines)
    Own->getPreprocessorOpts().addMacroDef(Define);
  Own->getPreprocessorOpts().Includes = Inputs.Preincludes;
  for (StringRef Folder : Inputs.IncludeFolders)
    Own->getHeaderSearchOpts().AddPath(Folder, clang::frontend::Angled,
                                       /*IsFramework=*/false,
                                       /*IgnoreSysRoot=*/true);
  return Own;
}

void dropUnusedPredefines(clang::Preprocessor &Preprocessor,
                          const TranslationUnit &Unit) {
  llvm::DenseSet<StringRef> Reserved;
  for (const SyntaxFile *File : withPrelude(Unit))
    for (StringRef Name : File->names().keys())
      if (Name.front() == '_')
        Reserved.insert(Name);
  std::string Kept;
  for (StringRef Line : llvm::split(Preprocessor.getPredefines(), '\n'))
    if (StringRef Definition = Line;
        !Definition.consume_front("#define ") || !Definition.starts_with("_") ||
        Reserved.contains(
            Definition.take_until([](char C) { return C == ' ' || C == '('; })))
      (Kept += Line) += '\n';
  Preprocessor.setPredefines(std::move(Kept));
}

static const llvm::StringMap<unsigned> &
builtinIds(clang::Preprocessor &Preprocessor) {
  static const llvm::StringMap<unsigned> Ids = [&] {
    clang::IdentifierTable All;
    Preprocessor.getBuiltinInfo().initializeBuiltins(
        All, Preprocessor.getLangOpts());
    llvm::StringMap<unsigned> Found(All.size());
    for (const auto &Builtin : All)
      Found[Builtin.getKey()] = Builtin.getValue()->getBuiltinID();
    return Found;
  }();
  return Ids;
}

LazyBuiltins::LazyBuiltins(clang::Preprocessor &Preprocessor)
    : Identifiers(Preprocessor.getIdentifierTable()),
      Ids(builtinIds(Preprocessor)) {
  Identifiers.setExternalIdentifierLookup(this);
}

clang::IdentifierInfo *LazyBuiltins::get(StringRef Name) {
  unsigned Id = Ids.lookup(Name);
  if (!Id)
    return nullptr;
  clang::IdentifierInfo &Builtin = Identifiers.getOwn(Name);
  Builtin.setBuiltinID(Id);
  return &Builtin;
}

} // namespace hipshift
