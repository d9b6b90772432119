//===- PtxValueBarrier.cpp - Empty asm with register operands -------------===//

#include "Ptx/Dialect.h"
#include "Rules/Ptx/Detail/AsmUses.h"
#include "Rules/Ptx/Detail/Operands.h"
#include "Rules/Ptx/Detail/Placement.h"
#include "Rules/Ptx/Detail/Templates.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift::rules {

static std::string spellForAmd(ArrayRef<ptx::Operand> Operands,
                               bool ClobbersMemory) {
  SmallVector<std::string> Outputs, Inputs;
  for (const ptx::Operand &O : Operands) {
    std::string Constraint = O.Constraint;
    std::ranges::replace_if(
        Constraint, [](char C) { return StringRef("hrlfd").contains(C); }, 'v');
    (O.isOutput() ? Outputs : Inputs)
        .push_back('"' + Constraint + "\"(" + O.Expression + ")");
  }
  std::string Text = "asm volatile(\"\" : " + llvm::join(Outputs, ", ");
  if (!Inputs.empty())
    Text += " : " + llvm::join(Inputs, ", ");
  if (ClobbersMemory)
    Text += Inputs.empty() ? " : : \"memory\"" : " : \"memory\"";
  return Text + ");";
}

static void check(RuleContext &Ctx) {
  for (const AsmStatement &Asm : findAsmStatements(Ctx.unit())) {
    ExecutionSpace Space = Ctx.unit().spaceOf(Asm.keyword());
    if (Asm.Operands.empty() || !Asm.IsLegible || Space == ExecutionSpace::Host)
      continue;
    // Host code uses "r" and "d" too.
    StringRef Foreign = Space == ExecutionSpace::Device ? "hrlfd" : "hlf";
    Templates Texts = findTemplates(Asm, Ctx.unit());
    if (!Texts.Unknown.empty() || Texts.Variants.size() > 1 ||
        !ptx::isEmpty(Texts.Variants.front().Text))
      continue;
    std::set<std::string> Includes;
    std::optional<std::vector<ptx::Operand>> Operands =
        llvm::expectedToOptional(describeOperands(Asm, Ctx, Includes));
    if (!Operands || llvm::none_of(*Operands, [&](const ptx::Operand &O) {
          return StringRef(O.Constraint).find_first_of(Foreign) !=
                 StringRef::npos;
        }))
      continue;
    ptx::Translation Code{
        .Lines = {spellForAmd(*Operands, mentions(Asm.Tokens, "\"memory\""))}};
    // Some projects define `asm` to include `volatile`.
    if (!Ctx.unit().macros("asm").empty())
      Code.Lines.front().replace(0, 3, "__asm__");
    // An asm statement is not an expression.
    Code.NeedsBlock = !canUseDirectives(Asm.Tokens);
    Fix Remedy = placeBeside(Asm.Tokens, Code, Ctx.file());
    llvm::append_range(Remedy.Includes, Includes);
    Ctx.rewrite(Asm.keyword().Range,
                "these constraints name NVIDIA's registers", std::move(Remedy));
  }
}

extern const Rule PtxValueBarrier{
    .Id = "ptx-value-barrier",
    .Summary = "Gives empty asm statements AMD's register constraints",
    .Documentation = R"md(
An empty statement with operands hides values from the optimiser. On AMD, `"f"`,
`"d"`, `"h"` and `"l"` do not compile, and `"r"` asks for one register for the
whole wavefront. `"v"` is a register for each lane.

```cuda
asm volatile("" : "+f"(sum));  // NVIDIA
asm volatile("" : "+v"(sum));  // AMD
```

Statements with no operands, and those that host code may run, stay as they are.
)md",
    .Check = check,
    .RunsLast = true,
};

} // namespace hipshift::rules
