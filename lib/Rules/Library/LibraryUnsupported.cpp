//===- LibraryUnsupported.cpp - Libraries with no twin on AMD -------------===//

#include "RuleKit/ApiUses.h"
#include "RuleKit/RuntimeInclude.h"
#include <map>

namespace hipshift::rules {

static bool startsWord(StringRef Name, StringRef Prefix) {
  return Name.consume_front(Prefix) && !Name.empty() &&
         (llvm::isUpper(Name[0]) || llvm::isDigit(Name[0]));
}

/// The header of the library that \p Name looks as if it came from, or nothing.
static StringRef headerOf(StringRef Name) {
  if (startsWord(Name, "cudnn") || Name.starts_with("CUDNN_STATUS_"))
    return "cudnn.h";
  if (startsWord(Name, "nppi") || startsWord(Name, "npps") ||
      startsWord(Name, "Nppi") || startsWord(Name, "Npp") ||
      Name.starts_with("nppGet"))
    return "npp.h";
  return "";
}

/// CUTLASS and CuTe are templates, which projects often carry in their trees.
static void checkTemplates(StringRef Library, StringRef Namespace,
                           StringRef Extension, RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  const auto IsItsHeader = [&](const Include &I) {
    return I.path().starts_with((Namespace + "/").str()) &&
           I.path().ends_with(Extension);
  };
  SmallVector<const Token *> Uses;
  for (const Include &I : File.directives().Includes)
    if (IsItsHeader(I))
      Uses.push_back(&I.header());
  const ArrayRef<const Token *> Names = File.uses(Namespace);
  if (!Names.empty() &&
      llvm::any_of(Ctx.unit().files(), [&](const SyntaxFile *Other) {
        return llvm::any_of(Other->directives().Includes, IsItsHeader);
      }))
    llvm::copy_if(Names, std::back_inserter(Uses), [](const Token *Use) {
      return Use->next().is("::") || Use->previous().is("namespace");
    });
  // The library's own files need no reminder.
  if (!File.path().contains("include/cutlass/") &&
      !File.path().contains("include/cute/"))
    reportObstacleOnce(
        Ctx, Uses,
        "this file uses " + Library +
            ", which does not build for AMD; use Composable Kernel's ck_tile "
            "for kernels, or hipBLASLt for whole products");
}

static void check(RuleContext &Ctx) {
  checkTemplates("CUTLASS", "cutlass", "", Ctx);
  // A test framework has headers in cute/ too, which end in .h.
  checkTemplates("CuTe", "cute", ".hpp", Ctx);

  const SyntaxFile &File = Ctx.file();
  struct Evidence {
    StringRef Advice;
    SmallVector<const Token *> Uses;
  };
  std::map<StringRef, Evidence> Libraries;
  const auto Note = [&](const std::optional<HeaderMapping> &Header,
                        const Token &At) {
    if (!Header || Header->MissingLibrary.empty())
      return;
    Evidence &Found = Libraries[Header->MissingLibrary];
    Found.Advice = Header->Advice;
    Found.Uses.push_back(&At);
  };

  for (const Include &I : File.directives().Includes)
    Note(toolkitHeader(Ctx, File, I), I.header());
  for (const auto &[Name, Uses] : File.names()) {
    const StringRef Header = headerOf(Name);
    if (Header.empty())
      continue;
    for (const Token *Use : Uses)
      if (Ctx.isOpen(*Use) && (!Use->InDirective || File.macroOf(*Use)) &&
          Ctx.isVendorName(*Use))
        Note(Ctx.mappings().findHeader(Header), *Use);
  }

  for (const auto &[Library, Found] : Libraries)
    reportObstacleOnce(Ctx, Found.Uses,
                       "this file uses " + Library +
                           ", which has no twin on AMD; " +
                           asClause(Found.Advice));
}

extern const Rule LibraryUnsupported{
    .Id = "library-unsupported",
    .Summary = "Reports cuDNN, NPP, CUTLASS and CuTe, once in a file",
    .Documentation = R"(
AMD has libraries for the same work, but their interfaces differ too much for a
translation. Each file that includes or uses one of these gets a single error.

| Library | On AMD |
|---|---|
| cuDNN | MIOpen |
| NPP | RPP |
| CUTLASS, CuTe | Composable Kernel, or hipBLASLt |
)",
    .Check = check,
    .ChecksPortedCode = true,
};

} // namespace hipshift::rules
