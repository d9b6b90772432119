//===- RuntimeLastError.cpp - An error stays until it is read -------------===//

#include "RuleKit/LastError.h"
#include "RuleKit/RuleContext.h"
#include "Rules/Runtime/Detail/Programs.h"
#include "Rules/Runtime/Detail/UnreadErrors.h"
#include "llvm/ADT/StringSet.h"

namespace hipshift::rules {

constexpr StringLiteral Header = "hipshift/last_error.h";

static bool overwritesErrors(const Target &For) {
  return For.Rocm.getMajor() < 7;
}

namespace {

/// The files of the programs in which a read may give another answer on AMD.
struct AffectedFiles {
  explicit AffectedFiles(const Environment &Env) {
    if (llvm::none_of(Env.Tree.inputs(), findLastErrorRead))
      return;
    llvm::DenseMap<const SyntaxFile *, bool> Known;
    const auto LeavesErrors = [&](const SyntaxFile *File) {
      auto [Entry, IsNew] = Known.try_emplace(File);
      if (IsNew && Env.Tree.isInput(File->path())) {
        const UnreadErrors Left(TranslationUnit(*File, Env.Tree), Env.Names);
        Entry->second = !Left.OfDriver.empty() ||
                        (overwritesErrors(Env.For) && !Left.OfRuntime.empty());
      }
      return Entry->second;
    };
    for (const auto &Program : findPrograms(Env.Tree))
      if (llvm::any_of(Program, findLastErrorRead) &&
          llvm::any_of(Program, LeavesErrors))
        for (const SyntaxFile *File : Program)
          Paths.insert(File->path());
  }

  llvm::StringSet<> Paths;
};

} // namespace

/// The header's macros would expand in the project's own declaration of one of
/// the runtime's functions, but not where its name is in parentheses.
static void shieldDeclarations(RuleContext &Ctx) {
  for (const Function &F : Ctx.file().outline().Functions)
    if (isRuntimeFunction(F.Name->Text, Ctx.mappings()) &&
        !isLastErrorRead(*F.Name) && Ctx.ownerOf(*F.Name) == Owner::StandIn)
      Ctx.rewrite(F.Name->Range, "'" + Header + "' makes this name a macro",
                  Fix().wrap(*F.Name, "(", ")"));
}

static void check(RuleContext &Ctx) {
  if (!Ctx.treeAnalysis<AffectedFiles>().Paths.contains(Ctx.file().path()))
    return;
  const UnreadErrors Left(Ctx.unit(), Ctx.mappings());
  for (const Token *Name : Left.OfDriver)
    if (const std::optional<Call> C = parseCall(*Name))
      Ctx.rewrite(Name->Range,
                  "in HIP, a failure of '" + Name->Text +
                      "' would become the runtime's last error",
                  Fix()
                      .wrap(C->tokens(), "HIPSHIFT_DRIVER_CALL(", ")")
                      .include(Header));
  if (overwritesErrors(Ctx.target()))
    shieldDeclarations(Ctx);

  if (llvm::any_of(Ctx.file().directives().Includes,
                   [](const Include &I) { return I.path().ends_with(Header); }))
    return;
  SmallVector<const Token *> Sites;
  for (const StringRef Name : LastErrorReaders)
    for (const Token *Use : Ctx.file().uses(Name))
      if (isLastErrorRead(*Use) && Ctx.isOpen(*Use))
        Sites.push_back(Use);
  if (overwritesErrors(Ctx.target()))
    llvm::append_range(Sites, Left.OfRuntime);
  if (!Sites.empty())
    Ctx.rewrite((*llvm::min_element(Sites))->Range,
                "this program reads the last error later than ROCm keeps it",
                Fix().include(Header));
}

extern const Rule RuntimeLastError{
    .Id = "runtime-last-error",
    .Summary = "Keeps an error until cudaGetLastError reads it",
    .Documentation = R"(
CUDA keeps an error until it is read. Before ROCm 7, each call overwrites it. In a
program that may read an error late, the files that read or leave one include
`hipshift/last_error.h`, which keeps it for each host thread. No call changes.

```cuda
kernel<<<1, 2048>>>();
cudaDeviceSynchronize();  // under ROCm 6, this would erase the launch's error
if (cudaGetLastError() != cudaSuccess) retry();
```

A program needs no header if it reads each launch's error at once, and exits when
a call fails.

In CUDA, the driver API leaves no last error. Where a program goes on after such a
call, tested or not, the call is wrapped in `HIPSHIFT_DRIVER_CALL`, for every release.
)",
    .Check = check,
};

} // namespace hipshift::rules
