//===- VendorCalls.cpp - Calls of CUDA's built-in functions ---------------===//

#include "RuleKit/VendorCalls.h"
#include "Facts/Records/Names.h"
#include "Syntax/Expander.h"
#include "Syntax/Keywords.h"
#include "Syntax/Namespaces.h"
#include "llvm/ADT/SetVector.h"

namespace hipshift {

/// How many macros deep a name is followed.
constexpr unsigned DeepestMacro = 8;

bool getsQualifier(const Token &Name, const TranslationUnit &Unit,
                   unsigned Depth) {
  SmallVector<const Token *> Uses;
  if (!parameterUses(Name, Unit).empty())
    Uses.push_back(Name.enclosing() - 1);
  else if (Name.previous(2).is("define"))
    for (const SyntaxFile *File : Unit.files())
      llvm::append_range(Uses, File->uses(Name.previous().Text));
  llvm::erase(Uses, &Name.previous()); // The macro's definition.
  return Depth < DeepestMacro && !Uses.empty() &&
         llvm::all_of(
             Uses,
             [&](const Token *Use) {
               return isQualified(*Use) || getsQualifier(*Use, Unit, Depth + 1);
             });
}

bool followsNamespaceMacro(const Token &Name, const SyntaxFile &File,
                           const TranslationUnit &Unit) {
  return llvm::any_of(
      TokenRange(File.tokens().begin(), &Name), [&](const Token &T) {
        return T.isIdentifier() && !T.InDirective && !T.enclosing() &&
               !T.is("namespace") && Unit.canExpandTo(T, "namespace");
      });
}

/// `template <class T> T max(T, T)`. In a namespace it hides CUDA's; at global
/// scope it loses to them.
static bool isGeneric(const Function *F) {
  return F && F->Head.front().is("template") && F->Parameters->partner() &&
         !llvm::any_of(contentsOf(*F->Parameters),
                       [](const Token &T) { return T.is("<"); });
}

/// Whether all that the project declares as \p Name adds to CUDA's overloads,
/// and nothing hides them.
static bool onlyOverloads(const RuleContext &Ctx, StringRef Name) {
  for (const SyntaxFile *File : Ctx.unit().files())
    for (const Token *Use : File->uses(Name))
      if (isDeclaration(*Use, *File) &&
          (Use->enclosing() || !Use->next().is("(") ||
           (isGeneric(File->functionOf(*Use)) &&
            followsNamespaceMacro(*Use, *File, Ctx.unit()))))
        return false;
  return true;
}

/// A namespace that a macro opens reads as a function, in which `T &min(...)`
/// would be an expression but for what follows.
static bool startsDefinition(const Token &Name) {
  return Name.next().is("(") &&
         Name.next().afterGroup().isOneOf({"{", "noexcept", "const"});
}

bool mayCallVendor(RuleContext &Ctx, const Token &Name) {
  const Macro *InMacro = Ctx.file().macroOf(Name);
  if (Name.previous().isOneOf({".", "->"}) || isDeclaration(Name, Ctx.file()) ||
      startsDefinition(Name) || Name.previous().is("##") ||
      Name.next().is("##") || (InMacro && InMacro->hasParameter(Name.Text)) ||
      !Ctx.unit().macros(Name.Text).empty() || getsQualifier(Name, Ctx.unit()))
    return false;
  if (const bool IsVendors = Ctx.isVendorName(Name);
      IsVendors || isQualified(Name))
    return IsVendors;
  if (std::optional<NameUse> Use = Ctx.facts().at<NameUse>(Name).known())
    return !Use->IsProjects;
  return onlyOverloads(Ctx, Name.Text);
}

/// Whether `(` follows \p Name once the macros around it are expanded.
static bool isCalledAt(const Token &Name, const TranslationUnit &Unit,
                       unsigned Depth = 0) {
  const Token *Open = Name.enclosing();
  if (Name.next().is("(") || !Open)
    return Name.next().is("(");
  const Token &After = Open->afterGroup();
  // `(min)(a, b)` keeps a macro of that name away.
  if (!Open->previous().isIdentifier() || isStatementKeyword(Open->previous()))
    return Open->is("(") && contentsOf(*Open).size() == 1 && After.is("(");
  return Depth < DeepestMacro &&
         llvm::any_of(
             parameterUses(Name, Unit),
             [&](const Token *Use) {
               return !Use->previous().isOneOf({"##", "#", ".", "->", "::"}) &&
                      (Use->next().isEnd() ? After.is("(") || After.isEnd()
                                           : isCalledAt(*Use, Unit, Depth + 1));
             });
}

/// Whether \p Name is all of a macro's body or of a using-declaration.
static bool isAliased(const Token &Name) {
  const Token *Before = &startOfQualifier(Name).previous();
  Before -= Before->is("::");
  return Name.next().isEnd() ? Before->previous().is("define")
                             : Before->is("using");
}

static bool isCalledThroughMacro(const RuleContext &Ctx, const Token &Name) {
  return !Name.next().isOneOf({"(", "<"}) &&
         (isCalledAt(Name, Ctx.unit()) ||
          (Name.next().isEnd() && isAliased(Name)) ||
          !Ctx.facts().at<Operands>(Name).isUnseen());
}

std::optional<Call> callAt(const RuleContext &Ctx, const Token &Name) {
  if (Name.next().is("("))
    return parseCall(Name);
  if (!isCalledThroughMacro(Ctx, Name))
    return std::nullopt;
  return Call{&Name, &Name, &Name, {}, /*IsCertain=*/false};
}

SmallVector<Call, 0> vendorCalls(RuleContext &Ctx, StringRef Name) {
  SmallVector<Call, 0> Calls;
  for (const Token *Use : Ctx.file().uses(Name))
    if (Ctx.isOpen(*Use))
      if (std::optional<Call> C = callAt(Ctx, *Use);
          C && mayCallVendor(Ctx, *Use))
        Calls.push_back(std::move(*C));
  return Calls;
}

static bool isUse(RuleContext &Ctx, const Token &Name, const Intrinsic &Row) {
  if (!Ctx.isOpen(Name) || (Name.InDirective && !Ctx.file().macroOf(Name)))
    return false;
  // Names such as `umin` are not reserved: a header that we lack may have one.
  bool IsCall = Name.next().is("(") || isCalledThroughMacro(Ctx, Name);
  if (!IsCall && !isAliased(Name) && !Name.Text.starts_with("__") &&
      !Name.Text.starts_with("atomic"))
    return false;
  return Ctx.isVendorName(Name) ||
         (IsCall && Row.What == Intrinsic::Kind::Different &&
          mayCallVendor(Ctx, Name));
}

SmallVector<std::pair<const Token *, const Intrinsic *>>
intrinsicUses(RuleContext &Ctx, Intrinsic::Kind What) {
  SmallVector<std::pair<const Token *, const Intrinsic *>> Found;
  for (const auto &[Name, Uses] : Ctx.file().names())
    if (const Intrinsic *Row = findIntrinsic(Name); Row && Row->What == What)
      for (const Token *Use : Uses)
        if (isUse(Ctx, *Use, *Row))
          Found.emplace_back(Use, Row);
  return Found;
}

Fix callHelper(const Token &Name, StringRef Header) {
  return Fix().replace(Name, helperName(Name.Text)).include(Header);
}

bool isCompiledWith(const RuleContext &Ctx,
                    llvm::function_ref<bool(const SyntaxFile &)> Test) {
  return llvm::any_of(llvm::make_pointee_range(Ctx.unit().files()), Test) ||
         llvm::any_of(Ctx.unit().tree().compiledWith(Ctx.file()),
                      [&](const SyntaxFile *File) { return Test(*File); });
}

bool mayRunOnHost(const RuleContext &Ctx, const Token &T) {
  return Ctx.unit().spaceOf(T) != ExecutionSpace::Device;
}

bool mayRunOnDevice(const RuleContext &Ctx, const Token &T) {
  return Ctx.unit().spaceOf(T) != ExecutionSpace::Host;
}

static bool needsNvcc(const SyntaxFile &File) {
  return File.path().ends_with(".cuh") ||
         File.source().language() == Language::Cuda ||
         !File.launches().empty() || !File.uses("__global__").empty();
}

/// Whether no host compiler reads the file: it needs nvcc, or all that include
/// it do.
static bool isCudaFile(const RuleContext &Ctx) {
  if (needsNvcc(Ctx.file()))
    return true;
  const SourceTree &Tree = Ctx.unit().tree();

  llvm::SmallSetVector<const SyntaxFile *, 8> Readers;
  Readers.insert(&Ctx.file());
  for (size_t Next = 0; Next < Readers.size(); ++Next) {
    const SyntaxFile &File = *Readers[Next];
    if (needsNvcc(File))
      continue;
    if (Tree.includers(File).empty())
      return false;
    Readers.insert_range(Tree.includers(File));
  }
  return llvm::any_of(llvm::make_pointee_range(Readers), needsNvcc);
}

bool alwaysIncludes(const RuleContext &Ctx, ArrayRef<StringRef> Headers) {
  return llvm::any_of(
      Ctx.unit().reachableFrom(Ctx.file()), [&](const SyntaxFile *File) {
        return llvm::any_of(File->directives().Includes, [&](const Include &I) {
          return llvm::is_contained(Headers, I.path()) &&
                 !File->branchOf(I.header());
        });
      });
}

bool hasNvccCode(const RuleContext &Ctx) {
  return isCudaFile(Ctx) ||
         llvm::any_of(Ctx.unit().files(), [](const SyntaxFile *File) {
           return !File->uses("__device__").empty();
         });
}

bool isSeenByNvcc(const RuleContext &Ctx, const Token &T) {
  ExecutionSpace Space = Ctx.unit().spaceOf(T);
  return Space == ExecutionSpace::Device ||
         Space == ExecutionSpace::HostDevice || isCudaFile(Ctx);
}

bool usesStd(const RuleContext &Ctx, StringRef Name) {
  return llvm::any_of(
      Ctx.unit().reachableFrom(Ctx.file()), [&](const SyntaxFile *File) {
        return llvm::any_of(File->uses("using"), [&](const Token *Using) {
          return !Using->enclosing() && !File->branchOf(*Using) &&
                 ((Using->next().is("namespace") && Using->next(2).is("std")) ||
                  (Using->next().is("std") && Using->next(3).is(Name)));
        });
      });
}

} // namespace hipshift
