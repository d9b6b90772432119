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

static void check(RuleContext &Ctx) {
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
    .Summary = "Reports cuDNN and NPP, once in a file",
    .Documentation = R"(
AMD has libraries for the same work, but their interfaces differ too much for a
translation. Each file that includes or uses one of these gets a single error.

| Library | On AMD |
|---|---|
| cuDNN | MIOpen |
| NPP | RPP |
)",
    .Check = check,
    .ChecksPortedCode = true,
};

} // namespace hipshift::rules
