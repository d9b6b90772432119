//===- Facts.h - What a parse knows about a site ----------------*- C++ -*-===//
//
// Every answer may be "unknown": the site is in a branch that is off, a macro
// body or a template, or it depends on a missing header or on the build's
// configuration. A rule must then use a form that is always right, or report.
//
// A question parses the declarations that it depends on, which costs more than
// all the token rules together. Ask only what tokens cannot answer.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_FACTS_FACTS_H
#define HIPSHIFT_FACTS_FACTS_H

#include "Mappings/Mappings.h"
#include "Syntax/TranslationUnit.h"

namespace hipshift {

class Parse;
class Slice;
class UnitPieces;

struct TypeFact {
  enum class Kind {
    Bool,
    Signed,
    Unsigned,
    Floating,
    Enum,
    Pointer,
    Record,
    Function,
    Other
  };

  Kind What;
  unsigned Bits; ///< Of an arithmetic type, else 0.
  /// With no typedef, reference or qualifier: "unsigned int", "float4".
  std::string Name;

  bool isInteger() const { return What <= Kind::Unsigned; }
};

class Facts {
public:
  Facts(const TranslationUnit &Unit, const Mappings &Names);
  ~Facts();

  // A question's tokens must be exactly one expression of the unit's file.

  std::optional<TypeFact> type(TokenRange Expression);
  /// The type that the context converts the expression to, else its own.
  std::optional<TypeFact> convertedType(TokenRange Expression);
  /// The value of an integer constant that has no side effects.
  std::optional<int64_t> value(TokenRange Expression);
  std::optional<bool> hasSideEffects(TokenRange Expression);
  /// Whether a name in an expression finds a declaration of the project's.
  std::optional<bool> isDeclaredByUser(const Token &Name);

  // For further questions, written in this library against Parse.h.

  const TranslationUnit &unit() const { return Unit; }
  UnitPieces &pieces();

  /// A parse of the whole file in which \p T is not skipped, or null.
  const Parse *parseOf(const Token &T);
  /// Cheaper: it may have no more of the file than the statement around \p T
  /// and what that uses. Slice.h says more.
  const Parse *parseAround(const Token &T);
  /// Enough parses to see both sides of `__CUDA_ARCH__`. They can overlap.
  SmallVector<const Parse *, 2> parses();
  /// Cheaper in the same way, and none for no sites.
  SmallVector<const Parse *, 2> parsesAsWritten(ArrayRef<const Token *> Sites);
  /// The same, but for a site in a template, a macro or a header they also have
  /// its uses.
  SmallVector<const Parse *, 2> parsesAround(ArrayRef<const Token *> Sites);

  /// Whether Clang crashed on this file, which leaves its facts unknown.
  bool hasCrashed() const { return Crashed; }

private:
  class View;

  View &whole();
  View *partWith(ArrayRef<const Token *> Sites) const;
  View &addPart(Slice Kept);
  View &around(ArrayRef<const Token *> Sites);
  const TranslationUnit &Unit;
  const Mappings &Names;
  std::unique_ptr<UnitPieces> Pieces;
  std::unique_ptr<View> Whole;
  std::vector<std::unique_ptr<View>> Parts;
  size_t CostOfParts = 0;
  bool Crashed = false;
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_FACTS_H
