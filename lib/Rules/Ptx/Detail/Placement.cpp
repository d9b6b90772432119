//===- Placement.cpp - Putting AMD's code beside an asm statement ---------===//

#include "Rules/Ptx/Detail/Placement.h"
#include "Rules/Ptx/Detail/AsmUses.h"

namespace hipshift::rules {

std::vector<std::string> spellStatements(const ptx::Translation &Code) {
  std::vector<std::string> Lines = Code.Exports;
  if (Code.NeedsBlock)
    Lines.emplace_back("{");
  for (const std::string &Line : Code.Lines)
    Lines.push_back((Code.NeedsBlock ? "  " : "") + Line);
  if (Code.NeedsBlock)
    Lines.emplace_back("}");
  return Lines;
}

static Fix placeInConditional(TokenRange Statement,
                              const ptx::Translation &Code,
                              const SourceFile &Source) {
  Span Range{Statement.front().Range.Begin, Statement.back().next().Range.End};
  std::string Indent = Source.indentationAt(Range.Begin).str();
  std::string Amd;
  for (const std::string &Line : spellStatements(Code))
    Amd += Indent + Line + "\n";
  if (Amd.empty() && !standsInBlock(Statement))
    Amd = Indent + "{}\n";
  std::string Opening = Amd.empty()
                            ? "#ifndef __HIP_PLATFORM_AMD__\n"
                            : "#ifdef __HIP_PLATFORM_AMD__\n" + Amd + "#else\n";

  // Directives need lines of their own.
  Fix Remedy;
  unsigned LineStart = Source.lineAt(Range.Begin).Begin;
  StringRef Before = Source.text({LineStart, Range.Begin}).rtrim(" \t");
  if (Before.empty())
    Remedy.insert(LineStart, Opening);
  else
    Remedy.replace({LineStart + unsigned(Before.size()), Range.Begin},
                   "\n" + Opening + Indent);

  StringRef After =
      Source.text({Range.End, Source.lineAt(Range.End - 1).End}).rtrim("\r\n");
  StringRef Rest = After.ltrim(" \t");
  if (Rest.empty() || (Rest.starts_with("//") && !Rest.ends_with("\\")))
    return Remedy.insert(Range.End + After.size(), "\n#endif");
  // The blanks after the semicolon are left to the next statement.
  return Remedy.replace(
      {Range.End - 1, Range.End},
      ";\n#endif\n" + Indent.substr(0, Indent.size() - After.starts_with(" ")));
}

static Fix placeInMacro(TokenRange Statement, const ptx::Translation &Code,
                        const SourceFile &Source) {
  const Token &Keyword = Statement.front();
  std::string Break = (Keyword.InDirective ? " \\\n" : "\n") +
                      Source.indentationAt(Keyword.Range.Begin).str() + "  ";
  std::string Amd = Code.Lines.empty()
                        ? "0"
                        : StringRef(Code.Lines.front()).drop_back().str();
  if (Code.NeedsBlock) {
    Amd = "{";
    for (const std::string &Line : Code.Lines)
      Amd.append(Break).append("  ").append(Line);
    Amd += Break + "}";
  }
  return Fix()
      .wrap(Statement, "HIPSHIFT_PTX((" + Amd + ")," + Break, ")")
      .include("hipshift/ptx.h");
}

Fix placeBeside(TokenRange Statement, const ptx::Translation &Code,
                const SyntaxFile &File) {
  return canUseDirectives(Statement)
             ? placeInConditional(Statement, Code, File.source())
             : placeInMacro(Statement, Code, File.source());
}

} // namespace hipshift::rules
