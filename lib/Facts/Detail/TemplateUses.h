//===- TemplateUses.h - Whether all of a template's uses were seen --------===//
//
// This can be shown only for a free function template in a source file: every
// token that spells its name must be a declaration or a use that the parse
// resolved. Any other template may have instantiations that no parse made.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_FACTS_DETAIL_TEMPLATEUSES_H
#define HIPSHIFT_FACTS_DETAIL_TEMPLATEUSES_H

#include "Facts/Detail/Recorder.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace hipshift {

class TemplateUses {
public:
  explicit TemplateUses(Recorder &R) : R(R) {}

  /// False if code that this parse cannot see could use \p Template.
  bool addDeclaration(const clang::FunctionTemplateDecl &Template);
  /// \p Within is the template of that kind whose text holds \p E, or null.
  void addUse(const clang::Expr &E, const clang::FunctionTemplateDecl *Within);

  /// Whether the parse made every instantiation that any build can make.
  bool areAllSeen(const clang::FunctionTemplateDecl &Template);

private:
  struct Mention {
    bool IsDoubtful = false;
    /// The templates whose arguments decide what this use instantiates.
    llvm::SmallPtrSet<const clang::FunctionTemplateDecl *, 1> Within;
  };

  void addExplicitInstantiation(const clang::FunctionDecl &Made);
  Mention *mentionAt(clang::SourceLocation Where);
  bool areAllSeen(const clang::FunctionTemplateDecl &Template,
                  llvm::SmallPtrSetImpl<const clang::Decl *> &Assumed);

  Recorder &R;
  llvm::DenseSet<const clang::IdentifierInfo *> Names;
  llvm::DenseMap<const Token *, Mention> Mentions;
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_DETAIL_TEMPLATEUSES_H
