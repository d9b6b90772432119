//===- MissingHeaders.cpp - Types that the tree does not declare ----------===//

#include "RuleKit/MissingHeaders.h"
#include "RuleKit/VectorTypes.h"
#include "Syntax/Keywords.h"
#include "Syntax/Namespaces.h"

namespace hipshift {

static bool isSystemHeader(StringRef Path) {
  return !Path.contains('.') || Path.starts_with("sys/") ||
         Path.starts_with("std") ||
         llvm::is_contained({"assert.h", "ctype.h", "errno.h", "fcntl.h",
                             "float.h", "inttypes.h", "limits.h", "math.h",
                             "omp.h", "pthread.h", "string.h", "time.h",
                             "unistd.h"},
                            Path);
}

bool isMissingHeader(const Include &I, const SyntaxFile &File,
                     const RuleContext &Ctx) {
  const StringRef Path = I.path();
  return !isSystemHeader(Path) && !Path.starts_with("hip") &&
         !Path.contains("hipshift/") && !Path.starts_with("thrust/") &&
         !Ctx.mappings().findHeader(Path) &&
         !Ctx.unit().tree().resolve(File, I);
}

bool isFromMissingHeader(const Token &Name, const RuleContext &Ctx) {
  const TranslationUnit &Unit = Ctx.unit();
  const Macro *Around = Ctx.file().macroOf(Name);
  if (!Name.isIdentifier() || isBuiltinType(Name) || isSpecifier(Name) ||
      Name.isOneOf({"auto", "dim3"}) || Name.Text.starts_with("hip") ||
      (Around && Around->hasParameter(Name.Text)) ||
      startOfQualifier(Name).isOneOf({"at", "c10", "cub", "cuda", "hipcub",
                                      "hipshift", "std", "thrust", "torch"}) ||
      !Unit.declarations(Name.Text).empty() ||
      Ctx.mappings().findName(Name.Text))
    return false;
  const std::string Type = resolveType(Unit, Name.Text).front();
  return !isArithmeticName(Type) && !parseVectorName(Type) &&
         !StringRef(Type).starts_with("__") &&
         llvm::any_of(Unit.files(), [&](const SyntaxFile *File) {
           return llvm::any_of(File->directives().Includes,
                               [&](const Include &I) {
                                 return isMissingHeader(I, *File, Ctx);
                               });
         });
}

} // namespace hipshift
