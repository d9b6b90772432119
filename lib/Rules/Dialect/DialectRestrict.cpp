//===- DialectRestrict.cpp - __restrict__ on what is no pointer -----------===//

#include "RuleKit/Removal.h"
#include "RuleKit/VendorCalls.h"
#include "llvm/ADT/SetVector.h"

namespace hipshift::rules {

/// The keywords, and the project's macros for them.
static llvm::SmallSetVector<StringRef, 4> spellings(const RuleContext &Ctx) {
  llvm::SmallSetVector<StringRef, 4> Names;
  Names.insert("__restrict__");
  Names.insert("__restrict");
  for (size_t Next = 0; Next < Names.size(); ++Next)
    for (const SyntaxFile *File : Ctx.unit().files())
      for (const Token *Use : File->uses(Names[Next]))
        if (const Macro *M = File->macroOf(*Use);
            M && !M->IsFunctionLike && M->Body.size() == 1)
          Names.insert(M->Name->Text);
  return Names;
}

/// Whether \p Word qualifies the type that a declarator points to, or is an
/// array of.
static bool isMisplaced(const Token &Word, const SyntaxFile &File) {
  const Macro *Around = File.macroOf(Word);
  if (Word.InDirective && !(Around && holds(Around->Body, Word)))
    return false;
  const Token *Before = &Word.previous();
  while (Before->isOneOf({"const", "volatile"}))
    Before = &Before->previous();
  if (Before->isOneOf({"*", "&", "&&", "[", "##"}) ||
      (Before->is(")") && !Word.next().isOneOf({"*", "&"})))
    return false;
  for (const Token *T = &Word.next(); !T->isEnd() && File.macroOf(*T) == Around;
       T = &T->next()) {
    if (T->isOneOf({"*", "&", "["}) ||
        (T->is("(") && T->next().isOneOf({"*", "&"})))
      return true;
    if (const Token *Greater = findClosingAngle(*T))
      T = Greater;
    else if (!T->isIdentifier() && !T->is("::"))
      break;
  }
  return false;
}

static void check(RuleContext &Ctx) {
  if (!hasNvccCode(Ctx))
    return;
  for (StringRef Name : spellings(Ctx))
    for (const Token *Use : Ctx.file().uses(Name))
      if (isMisplaced(*Use, Ctx.file()))
        Ctx.rewrite(Use->Range,
                    "nvcc ignores '" + Name +
                        "' on what is no pointer, and Clang rejects it",
                    removeWords(*Use, Ctx.file()));
}

extern const Rule DialectRestrict{
    .Id = "dialect-restrict",
    .Summary = "Removes __restrict__ from what is no pointer",
    .Documentation = R"(
`__restrict__` belongs after the `*`. Before it, nvcc ignores the word beside a typedef's
name, and Clang rejects it. It is removed: to move it would promise what the program
never had to keep.

```cuda
__global__ void scale(const half __restrict__ *in, float *__restrict__ out);  // before
__global__ void scale(const half *in, float *__restrict__ out);               // after
```
)",
    .Check = check,
};

} // namespace hipshift::rules
