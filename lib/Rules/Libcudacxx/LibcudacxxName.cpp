//===- LibcudacxxName.cpp - libcu++'s atomics and cuda::std ---------------===//

#include "RuleKit/Libcudacxx.h"
#include "RuleKit/PortableEdits.h"
#include "llvm/ADT/StringSet.h"

namespace hipshift::rules {

/// The directive's whole line if nothing else is on it, else just its text.
static Span extentOf(const Include &I, const SourceFile &Source) {
  Span Text{I.hash().Range.Begin, I.header().Range.End};
  Span Line{Source.lineAt(Text.Begin).Begin, Source.lineAt(Text.End).End};
  return Source.text(Line).trim() == Source.text(Text) ? Line : Text;
}

static void checkIncludes(RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  llvm::StringSet<> Included;
  for (const Include &I : File.directives().Includes) {
    std::optional<libcudacxx::Counterpart> Becomes =
        libcudacxx::findHeader(I, File, Ctx.unit().tree());
    if (!Becomes || !Ctx.isOpen(I.header()))
      continue;
    StringRef Ours = Becomes->Header;
    // What is missing is reported where it is used.
    Fix Remedy = Ours.empty() || Included.contains(Ours)
                     ? Fix().remove(extentOf(I, File.source()))
                     : Fix()
                           .replace(I.header(), Ctx.includeSpelling(Ours))
                           .include(Ours);
    if (Ctx.target().IsPortable)
      Remedy = portable::includeWrapper(I, Ctx);
    Ctx.rewrite(I.header().Range, "ROCm has no '" + I.path() + "'", Remedy);
    if (!File.branchOf(I.header()))
      Included.insert(Ours);
  }
}

static void check(RuleContext &Ctx) {
  checkIncludes(Ctx);
  for (const libcudacxx::Reference &R : libcudacxx::findReferences(Ctx))
    if (R.Namespace && !R.Becomes.Header.empty())
      Ctx.rewrite(R.Namespace->Range, "ROCm has no libcu++",
                  Fix()
                      .replace(*R.Namespace, "hipshift::cuda")
                      .include(R.Becomes.Header));
}

extern const Rule LibcudacxxName{
    .Id = "libcudacxx-name",
    .Summary = "Supplies libcu++'s atomics, barriers, pipelines and the common "
               "parts of cuda::std",
    .Documentation = R"(
ROCm does not ship libcu++. Its names move to `hipshift::cuda`, and its headers
become support headers. barriers.md covers barriers, pipelines and copies.

```cuda
#include <cuda/atomic>  // before
cuda::atomic_ref<int, cuda::thread_scope_device> next(*counter);

#include "hipshift/cuda_atomic.h"  // after
hipshift::cuda::atomic_ref<int, hipshift::cuda::thread_scope_device> next(*counter);
```

`atomic` and `atomic_ref` use HIP's scoped atomic builtins: a block is a
workgroup and a device is an agent. `cuda::std` is the standard library, whose
constexpr functions Clang lets device code call, with `pair`, `tuple`, `array`,
`span` and `<bit>` completed for C++17. Under nvcc the names are libcu++'s own.

A `cuda` namespace of your own, or of another library, stays as it is.
)",
    .Check = check,
};

} // namespace hipshift::rules
