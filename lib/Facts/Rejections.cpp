//===- Rejections.cpp - Code that nvcc accepts and Clang does not ---------===//

#include "Facts/Rejections.h"
#include "Facts/Parse.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"

namespace hipshift {
namespace diag = clang::diag;

static bool isNarrowing(unsigned Id) {
  return llvm::is_contained<unsigned>(
      {diag::ext_init_list_type_narrowing,
       diag::ext_init_list_constant_narrowing,
       diag::ext_init_list_variable_narrowing,
       diag::ext_init_list_type_narrowing_const_reference,
       diag::ext_init_list_constant_narrowing_const_reference,
       diag::ext_init_list_variable_narrowing_const_reference},
      Id);
}

/// The last type that a message quotes: `... to 'size_t' (aka 'unsigned
/// long')`.
static StringRef targetType(StringRef Message) {
  StringRef Target = Message.substr(Message.rfind(" to "));
  return Target.split('\'').second.split('\'').first;
}

std::vector<Narrowing> findNarrowings(Facts &F, ArrayRef<const Token *> Sites) {
  std::vector<Narrowing> Found;
  for (const Parse *P : F.parsesAround(Sites))
    for (const clang::StoredDiagnostic &D : P->diagnostics()) {
      const SyntaxFile *In = P->fileAt(D.getLocation());
      if (!isNarrowing(D.getID()) || !In || D.getRanges().empty())
        continue;
      std::optional<Span> Value = P->spanOf(D.getRanges().front().getAsRange());
      Found.push_back({Value ? In->tokensIn(*Value) : TokenRange(),
                       targetType(D.getMessage()).str(),
                       In == &P->unit().file()
                           ? P->tokensAt(D.getLocation()).begin()
                           : nullptr});
    }
  return Found;
}

std::vector<MissingKeyword> findMissingKeywords(Facts &F) {
  std::vector<MissingKeyword> Found;
  for (const Parse *P : F.parses())
    for (const clang::StoredDiagnostic &D : P->diagnostics()) {
      unsigned Id = D.getID();
      // In `1 + a.f<2>(3)`, Clang sees only a function that is not called.
      bool IsUncalled = Id == diag::err_bound_member_function ||
                        Id == diag::err_ovl_unresolvable;
      bool IsTemplate = IsUncalled ||
                        Id == diag::err_missing_dependent_template_keyword ||
                        Id == diag::err_template_kw_missing;
      if (!IsTemplate && Id != diag::err_typename_missing &&
          Id != diag::ext_typename_missing &&
          Id != diag::err_template_arg_must_be_type_suggest)
        continue;
      // Spelled in this file, even if in a macro's body.
      const clang::SourceManager &Sources = P->context().getSourceManager();
      clang::SourceLocation Where = Sources.getSpellingLoc(D.getLocation());
      const SyntaxFile &File = P->unit().file();
      if (P->fileAt(Where) != &File)
        continue;
      const Token *Name = &File.tokenAt(Sources.getFileOffset(Where));
      const Token *Start = &startOfPostfix(*Name);
      if (!IsTemplate)
        Name = Start;
      // Clang may point at the qualifier, where `template` has no place.
      for (; IsTemplate && !Name->isEnd() &&
             !(Name->previous().isOneOf({".", "->", "::"}) &&
               Name->next().is("<"));
           ++Name)
        if (const Token *Close = findClosingAngle(Name->next()))
          Name = Close;
      if (IsUncalled && (!parseCall(*Name) || &startOfPostfix(*Name) != Start))
        continue;
      if (Name->isIdentifier() || Name->is("::"))
        Found.push_back({Name, IsTemplate ? "template" : "typename"});
    }
  llvm::sort(Found);
  Found.erase(llvm::unique(Found), Found.end());
  return Found;
}

} // namespace hipshift
