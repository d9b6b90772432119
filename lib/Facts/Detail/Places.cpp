//===- Places.cpp - Clang's locations and types as plain data -------------===//

#include "Facts/Detail/Parse.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Lex/Lexer.h"

namespace hipshift {

/// \p First and \p Last are where two tokens start, outside any expansion.
std::optional<Place> Parse::between(clang::SourceLocation First,
                                    clang::SourceLocation Last) const {
  const SyntaxFile *File = fileAt(First);
  if (!File || File != fileAt(Last))
    return std::nullopt;
  const clang::SourceManager &Sources = context().getSourceManager();
  const unsigned Begin = Sources.getFileOffset(First),
                 End = File->tokenAt(Sources.getFileOffset(Last)).Range.End;
  return Begin < End ? std::optional(Place{File, {Begin, End}}) : std::nullopt;
}

std::optional<Place> Parse::spelling(clang::SourceLocation Where) const {
  if (!fileAt(Where))
    return std::nullopt;
  Where = context().getSourceManager().getSpellingLoc(Where);
  return between(Where, Where);
}

std::optional<Place> Parse::written(clang::SourceRange Range) const {
  if (Range.getBegin().isFileID() && Range.getEnd().isFileID())
    return between(Range.getBegin(), Range.getEnd());
  clang::CharSourceRange Text = clang::Lexer::makeFileCharRange(
      clang::CharSourceRange::getTokenRange(Range),
      context().getSourceManager(), context().getLangOpts());
  if (Text.isInvalid())
    return std::nullopt;
  return between(Text.getBegin(), Text.getEnd().getLocWithOffset(-1));
}

std::optional<Place> Parse::expansion(clang::SourceRange Range) const {
  if (!fileAt(Range.getBegin()) || !fileAt(Range.getEnd()))
    return std::nullopt;
  clang::CharSourceRange Text =
      context().getSourceManager().getExpansionRange(Range);
  return between(Text.getBegin(), Text.getEnd());
}

std::optional<TypeFact> Parse::describe(clang::QualType Type) const {
  using enum TypeFact::Kind;
  if (Type.isNull() || Type->isDependentType() || Type->isPlaceholderType() ||
      Type->isUndeducedType() || Type->containsErrors())
    return std::nullopt;
  const clang::Type &T = *Type.getNonReferenceType().getCanonicalType();
  if (T.isPointerType() || T.isArrayType()) {
    std::optional<TypeFact> Element =
        describe(T.isArrayType() ? T.getAsArrayTypeUnsafe()->getElementType()
                                 : T.getPointeeType());
    return TypeFact{Pointer, 0, (Element ? Element->Name : "") + " *"};
  }
  if (const clang::TagDecl *Tag = T.getAsTagDecl()) {
    const bool IsOwn = fileAt(Tag->getLocation());
    // An enumeration's bits count only if it does not promote to int.
    const auto *Values = llvm::dyn_cast<clang::EnumDecl>(Tag);
    const bool IsWide = Values && Values->isComplete() && !Values->isScoped() &&
                        Values->getPromotionType() != context().IntTy;
    return TypeFact{Values ? Enum : Record,
                    IsWide ? static_cast<unsigned>(context().getTypeSize(&T))
                           : 0,
                    ((IsOwn ? "struct " : "") + Tag->getName()).str()};
  }
  const auto *Builtin = llvm::dyn_cast<clang::BuiltinType>(&T);
  if (!Builtin || !T.isArithmeticType())
    return TypeFact{Other, 0, T.isVoidType() ? "void" : T.getTypeClassName()};
  return TypeFact{T.isFloatingType()        ? Floating
                  : T.isBooleanType()       ? Bool
                  : T.isSignedIntegerType() ? Signed
                                            : Unsigned,
                  static_cast<unsigned>(context().getTypeSize(&T)),
                  Builtin->getName(context().getPrintingPolicy()).str()};
}

bool isPlaceholder(const clang::Decl &D) {
  const auto IsMarked = [](const clang::NamedDecl *Tag) {
    return Tag && Tag->getIdentifier() &&
           (Tag->getName().starts_with("__opaque") ||
            Tag->getName().starts_with("cudaError"));
  };
  if (const auto *Class = llvm::dyn_cast<clang::CXXRecordDecl>(&D))
    return Class->hasDefinition() && Class->getNumBases() == 1 &&
           IsMarked(Class->bases_begin()->getType()->getAsRecordDecl());
  return IsMarked(llvm::dyn_cast<clang::EnumDecl>(D.getDeclContext()));
}

} // namespace hipshift
