//===- ApiPastedName.cpp - CUDA's names, put together with ## -------------===//
//
// The file that defines the macro renames the prefix. Each file that uses it
// edits or reports the arguments for which that is not enough.
//
//===----------------------------------------------------------------------===//

#include "RuleKit/ApiUses.h"
#include "RuleKit/PastedNames.h"
#include "RuleKit/PortableEdits.h"
#include "Rules/Api/Detail/ApiHelpers.h"
#include "Syntax/Pastes.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"

namespace hipshift::rules {

/// The usual change at the start of a name, or nothing.
static std::string hipPrefixOf(StringRef Prefix) {
  constexpr std::pair<StringLiteral, StringLiteral> Starts[] = {
      {"cuda", "hip"}, {"cu", "hip"}, {"nvrtc", "hiprtc"},
      {"CUDA", "HIP"}, {"CU", "HIP"}, {"NVRTC", "HIPRTC"}};
  for (const auto &[Cuda, Hip] : Starts)
    if (Prefix.consume_front(Cuda))
      return (Hip + Prefix).str();
  return "";
}

/// The same, but most of cuRAND's names become those of a support header.
static std::string newPrefixOf(StringRef Prefix, const RuleContext &Ctx) {
  const std::string Ours = ("hipshift_" + Prefix.substr(2)).str();
  const auto IsOurs = [&](const NameMapping &Name) {
    return Name.Hip.starts_with(Ours);
  };
  return Prefix.starts_with("curand") &&
                 llvm::any_of(Ctx.mappings().names(), IsOurs)
             ? Ours
             : hipPrefixOf(Prefix);
}

/// Whether \p T is the `cublas` of `cublas##T##gemm`, in a macro that makes
/// CUDA's names. One whose uses make only other names is the project's own.
static bool isVendorPrefix(const Token &T, const RuleContext &Ctx) {
  if (!T.next().is("##") || T.previous().isOneOf({"##", ".", "->"}) ||
      hipPrefixOf(T.Text).empty())
    return false;
  const SyntaxFile *File = Ctx.unit().fileOf(T);
  const Macro *Around = File->macroOf(T);
  if (!Around || Around->hasParameter(T.Text) || File->isFenced(T.Range) ||
      llvm::none_of(Ctx.mappings().names(), [&](const NameMapping &Name) {
        return Name.Cuda.starts_with(T.Text);
      }))
    return false;
  const std::vector<PastingUse> Uses = findUsesOfPiece(T, Ctx.unit());
  for (const PastingUse &Use : Uses)
    for (const Word &W : Use.Result)
      if (W.Pieces.front() == &T && Ctx.mappings().findName(W.Text))
        return true;
  return Uses.empty() && T.Text.size() > 2;
}

/// The last operand of the paste that starts at \p Prefix.
static const Token &lastOperand(const Token &Prefix) {
  const Token *Last = &Prefix;
  while (Last->next().is("##"))
    Last += 2;
  return *Last;
}

/// hipBLAS has no such suffix.
static bool dropsVersion(const Token &Prefix) {
  return Prefix.Text.starts_with("cublas") &&
         lastOperand(Prefix).Text.ends_with("_v2");
}

static void renamePrefix(const Token &Prefix, RuleContext &Ctx) {
  const std::string Hip = newPrefixOf(Prefix.Text, Ctx);
  Fix Remedy = Fix().replace(Prefix, Hip);
  const Token &Last = lastOperand(Prefix);
  if (dropsVersion(Prefix) && Last.is("_v2"))
    Remedy.remove({Last.previous(2).Range.End, Last.Range.End});
  else if (dropsVersion(Prefix))
    Remedy.replace(Last, Last.Text.drop_back(3));
  Ctx.rewrite(Prefix.Range,
              "names that start with '" + Prefix.Text + "' start with '" + Hip +
                  "' in HIP",
              Remedy);
}

/// Whether \p Piece is an argument of \p Use that goes into one name only.
static bool isEditable(const Token &Piece, const PastingUse &Use) {
  return holds(Use.Tokens, Piece) &&
         llvm::count_if(Use.Result, [&](const Word &W) {
           return W.Text[0] != '"' && llvm::is_contained(W.Pieces, &Piece);
         }) == 1;
}

/// Makes \p Use paste the name of \p Helper, which starts with `hip` too.
static std::optional<Fix> pasteHelper(const ApiHelper &Helper, const Word &Name,
                                      const PastingUse &Use,
                                      const RuleContext &Ctx) {
  // An alias reaches every call, and those that need no helper lack its header.
  if (Ctx.target().IsPortable)
    return Helper.Argument ? std::nullopt
                           : std::optional(defineOnAmd(Name.Text, Helper.Name));
  StringRef Tail = Helper.Name;
  if (Name.Pieces.size() != 2 || !isEditable(*Name.Pieces[1], Use) ||
      !Tail.consume_front(hipPrefixOf(Name.Pieces[0]->Text)))
    return std::nullopt;
  return Fix().replace(*Name.Pieces[1], Tail);
}

static void checkName(const Word &Name, const PastingUse &Use,
                      RuleContext &Ctx) {
  const Token &Start = Use.Tokens.front(), &Last = *Name.Pieces.back();
  const Token &Prefix = *Name.Pieces.front();
  const std::string Made = newPrefixOf(Prefix.Text, Ctx) +
                           StringRef(Name.Text)
                               .substr(Prefix.Text.size())
                               .drop_back(dropsVersion(Prefix) ? 3 : 0)
                               .str();
  const std::string Makes = "this macro makes '" + Name.Text + "', ";
  const NameMapping *Mapping = Ctx.mappings().findName(Name.Text);
  if (!Mapping) {
    if (!Ctx.target().IsPortable)
      Ctx.warn(Start.Range, Makes + "and will make '" + Made +
                                "'; make sure that it exists");
    return;
  }
  if (cannotBePasted(*Mapping, Ctx))
    return;
  if (!isTranslatable(*Mapping, Ctx))
    return reportObstacle(
        Ctx, Start,
        Makes + "which has no counterpart; see 'hipshift explain " + Name.Text +
            "'");
  if (const ApiHelper *Helper = findHelper(*Mapping, Ctx)) {
    const std::string Reason = Makes + "and " + Helper->message(*Mapping);
    if (std::optional<Fix> Remedy = pasteHelper(*Helper, Name, Use, Ctx))
      return Ctx.rewrite(Start.Range, Reason, Remedy->include(Helper->Header));
    Ctx.warn(Start.Range, Reason + "; write that name out");
  }
  const std::string Message =
      Makes + "which is '" + Mapping->Hip.str() + "' in HIP";
  if (!Mapping->Advice.empty())
    Ctx.warn(Start.Range,
             Makes + "whose counterpart differs: " + asClause(Mapping->Advice));
  // The preprocessor expands a pasted name like any other.
  Fix Remedy = Ctx.target().IsPortable
                   ? defineOnAmd(Mapping->Cuda, Mapping->Hip)
                   : Fix();
  if (!Mapping->Header.empty())
    Remedy.include(Mapping->Header);
  StringRef Tail = Mapping->Hip;
  if (Ctx.target().IsPortable || Tail == Made) {
    if (!Remedy.Aliases.empty() || !Remedy.Includes.empty())
      Ctx.rewrite(Start.Range, Message, Remedy);
    return;
  }
  if (isEditable(Last, Use) &&
      Tail.consume_front(StringRef(Made).drop_back(Last.Text.size())))
    Ctx.rewrite(Last.Range, Message, Remedy.replace(Last, Tail));
  else
    reportObstacle(Ctx, Start, Message + "; write that name out");
}

/// The name of CUDA's from which renaming the prefix made \p Made, if HIP
/// spells it otherwise or lacks it.
static const NameMapping *findMisnamed(StringRef Made, const RuleContext &Ctx) {
  const Mappings &Names = Ctx.mappings();
  if (llvm::is_contained(
          llvm::map_range(Names.names(), std::mem_fn(&NameMapping::Hip)), Made))
    return nullptr;
  const auto *Found =
      llvm::find_if(Names.names(), [&](const NameMapping &Name) {
        return Name.Cuda.ends_with(Made.take_back(3)) &&
               hipPrefixOf(Name.Cuda) == Made;
      });
  return Found == Names.names().end() ? nullptr : Found;
}

/// Reports what an earlier translation could not mend.
static void checkRenamedPastes(RuleContext &Ctx) {
  const auto IsHips = [](const Token &T) {
    return T.Text.starts_with_insensitive("hip");
  };
  for (const PastingUse &Use : findPastingUses(Ctx.unit(), IsHips)) {
    llvm::StringSet<> Checked;
    for (const Word &W : Use.Result) {
      if (!W.IsPasted || !IsHips(*W.Pieces.front()) ||
          !Checked.insert(W.Text).second)
        continue;
      if (const NameMapping *Mapping = findMisnamed(W.Text, Ctx);
          Mapping && !isMadeByInnerUse(W, Use, Ctx.unit()))
        reportObstacle(Ctx, Use.Tokens.front(),
                       "this macro makes '" + W.Text +
                           "', which HIP lacks; see 'hipshift explain " +
                           Mapping->Cuda + "'");
    }
  }
}

static void check(RuleContext &Ctx) {
  checkRenamedPastes(Ctx);
  llvm::DenseMap<const Token *, bool> IsVendors;
  const auto IsVendorPrefix = [&](const Token *T) {
    auto [Entry, IsNew] = IsVendors.try_emplace(T);
    return Entry->second |= IsNew && isVendorPrefix(*T, Ctx);
  };
  if (!Ctx.target().IsPortable)
    for (const Macro &M : Ctx.file().directives().Macros)
      for (const Token &T : M.Body)
        if (T.next().is("##") && IsVendorPrefix(&T))
          renamePrefix(T, Ctx);

  llvm::DenseSet<std::pair<const Token *, StringRef>> Checked;
  const std::vector<PastingUse> Uses = findPastingUses(
      Ctx.unit(), [](const Token &T) { return !hipPrefixOf(T.Text).empty(); });
  for (const PastingUse &Use : Uses)
    for (const Word &W : Use.Result)
      if (W.IsPasted && IsVendorPrefix(W.Pieces.front()) &&
          Checked.insert({Use.Tokens.begin(), W.Text}).second &&
          !isMadeByInnerUse(W, Use, Ctx.unit()))
        checkName(W, Use, Ctx);
}

extern const Rule ApiPastedName{
    .Id = "api-pasted-name",
    .Summary = "Translates names that a macro puts together with ##",
    .Documentation = R"(
The prefix is renamed, and each use of the macro is checked against the tables. An
argument is changed where HIP's name ends differently. Any other mismatch is
reported at the use.

```cuda
#define GPU(name) cuda##name  // before
GPU(DeviceProp) p;
#define GPU(name) hip##name   // after
GPU(DeviceProp_t) p;
```

A macro that makes only the project's own names stays. The arguments of a call
through a pasted name are not adjusted.
)",
    .Check = check,
};

} // namespace hipshift::rules
