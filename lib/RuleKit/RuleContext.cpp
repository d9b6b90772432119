//===- RuleContext.cpp - What a rule sees, and where it reports -----------===//

#include "RuleKit/RuleContext.h"
#include "Facts/Records/Names.h"
#include "Headers/SupportHeaders.h"
#include "RuleKit/MissingHardware.h"
#include "RuleKit/Reachability.h"
#include "Support/Paths.h"
#include "Syntax/Namespaces.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/Path.h"

namespace hipshift {

RuleContext::RuleContext(const SyntaxFile &File, const Environment &Env,
                         bool IsPorted,
                         std::function<const FileFacts &()> LoadFacts)
    : Env(Env), Unit(File, Env.Tree), Owners(Unit),
      Parsed(File, std::move(LoadFacts)), IsPorted(IsPorted) {}

Owner RuleContext::ownerOf(const Token &Name) {
  if (Env.For.OwnNames.contains(Name.Text))
    return Owner::User;
  Owner Found = Owners.ownerOf(Name);
  if (Found != Owner::ProbablyVendor)
    return Found;
  // If it is the project's in some uses, an edit could break those.
  const Fact<NameUse> Use = Parsed.at<NameUse>(Name);
  return Use.ever(std::mem_fn(&NameUse::IsProjects)) ? Owner::User
                                                     : Owner::Vendor;
}

bool RuleContext::isVendorName(const Token &Name) {
  return Name.isIdentifier() && !Name.previous().is("##") &&
         !Name.next().is("##") && ownerOf(Name) == Owner::Vendor;
}

SmallVector<const Token *> RuleContext::vendorUses(StringRef Name) {
  return llvm::filter_to_vector(file().uses(Name), [&](const Token *Use) {
    return isOpen(*Use) && isVendorName(*Use);
  });
}

std::optional<int64_t> RuleContext::constantValue(TokenRange Expression) {
  if (std::optional<Integer> Known = Unit.evaluate(Expression))
    return Known->Value;
  return Parsed.value(Expression).known();
}

bool RuleContext::isPorted(const Token &T) const {
  return IsPorted || file().platformOf(T) == Platform::AmdOnly;
}

bool RuleContext::isOpen(const Token &T) const {
  return file().platformOf(T) != Platform::NvidiaOnly &&
         !file().isFenced(T.Range) &&
         (Current->ChecksPortedCode || !isPorted(T));
}

std::string RuleContext::includeSpelling(StringRef Header) const {
  if (!isSupportHeader(Header))
    return ("<" + Header + ">").str();
  return '"' +
         relativePath(joinPath(Env.Root, Header),
                      llvm::sys::path::parent_path(file().path())) +
         '"';
}

void RuleContext::report(Severity Level, Span Range, const Twine &Message,
                         std::optional<Fix> Remedy) {
  if (!isOpen(file().tokenAt(Range.Begin)))
    return;
  if (Remedy && llvm::any_of(Remedy->Edits, [&](const Edit &E) {
        return !E.Range.empty() && file().isFenced(E.Range);
      }))
    return;
  if (Remedy)
    for (Edit &E : Remedy->Edits)
      if (!E.Range.empty() && E.Text.starts_with("hipshift::"))
        E.Range.Begin =
            startOfQualifier(file().tokenAt(E.Range.Begin)).Range.Begin;
  Findings.push_back({Current, Level, Range, Message.str(), std::move(Remedy)});
}

void RuleContext::rewrite(Span Range, const Twine &Message, Fix Remedy) {
  report(Severity::Translated, Range, Message, std::move(Remedy));
}

void RuleContext::warn(Span Range, const Twine &Message,
                       std::optional<Fix> Remedy) {
  report(Severity::Warning, Range, Message, std::move(Remedy));
}

void RuleContext::error(Span Range, const Twine &Message,
                        std::optional<Fix> Remedy) {
  report(Severity::Error, Range, Message, std::move(Remedy));
}

void RuleContext::withdraw(Span Range) {
  llvm::erase_if(Findings, [&](const Finding &F) {
    return Range.contains(F.Range.Begin);
  });
}

std::vector<Finding> RuleContext::run(ArrayRef<const Rule *> Rules) {
  for (bool Last : {false, true})
    for (const Rule *R : Rules)
      if (R->RunsLast == Last && (Env.Lints || !R->OnlyLints) &&
          (R->ChecksPortedCode || !IsPorted)) {
        TimeReport::Scope Timed(Env.Times, R->Id);
        Current = R;
        R->Check(*this);
      }
  weighByBranch(Findings, *this);
  llvm::stable_sort(Findings, [](const Finding &A, const Finding &B) {
    return std::tie(A.Range.Begin, A.Source->Id) <
           std::tie(B.Range.Begin, B.Source->Id);
  });
  reportHardwareOnce(Findings);
  return std::move(Findings);
}

} // namespace hipshift
