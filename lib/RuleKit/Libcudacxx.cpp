//===- Libcudacxx.cpp - Recognising libcu++'s names -----------------------===//

#include "RuleKit/Libcudacxx.h"
#include "RuleKit/PortableEdits.h"
#include "RuleKit/WarpHelpers.h"
#include "Syntax/Expander.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift::libcudacxx {
namespace {

/// Names and headers, separated by blanks. A final `*` stands for any rest.
struct Family {
  StringLiteral InCuda;
  StringLiteral InStd;
  StringLiteral Headers;
  Counterpart Becomes;
};

} // namespace

constexpr StringLiteral BarrierHeader = "hipshift/cuda_barrier.h";
constexpr Counterpart BulkCopies = {
    "",
    "AMD has no tensor memory accelerator, so copy with cuda::memcpy_async"};
constexpr Counterpart Clusters = {"",
                                  "AMD has no thread block clusters, so "
                                  "exchange the data through global memory"};

/// The first family that matches decides.
constexpr Family Families[] = {
    {"barrier latch memcpy_async aligned_size_t async_contract_fulfillment",
     "barrier latch",
     "barrier latch std/barrier std/latch",
     {BarrierHeader, ""}},
    {"pipeline* make_pipeline",
     "",
     "pipeline",
     {"hipshift/cuda_pipeline.h", ""}},
    {"binary_semaphore counting_semaphore",
     "binary_semaphore counting_semaphore",
     "semaphore std/semaphore",
     {"", "use cuda::atomic, and let only one thread of a block wait"}},
    {"access_property annotated_ptr apply_access_property "
     "associate_access_property discard_memory",
     "",
     "access_property annotated_ptr discard_memory",
     {"", "use a plain pointer, as these are only cache hints"}},
    {"ptx",
     "",
     "ptx",
     {"", "call the CUDA intrinsic of that meaning, which is translated"}},
    {"mr stream_ref get_stream cuda_error",
     "",
     "memory_resource stream stream_ref",
     {"", "use hipStream_t and hipMallocAsync"}},
    {"constant_iterator counting_iterator discard_iterator "
     "permutation_iterator transform_iterator zip_iterator "
     "make_counting_iterator make_transform_iterator make_zip_iterator",
     "",
     "iterator",
     {"", "use Thrust's iterator of that name"}},
    {"",
     "atomic_compare_exchange* atomic_exchange* atomic_fetch* atomic_flag_* "
     "atomic_init atomic_load* atomic_store*",
     "",
     {"", "call the atomic object's member function"}},
    {"",
     "default_accessor dextents expected extents inplace_vector layout_* "
     "mdspan numbers ranges source_location submdspan unexpected views",
     "mdspan std/expected std/inplace_vector std/linalg std/mdspan std/numbers "
     "std/ranges std/source_location",
     {"", "use the standard library's, in a C++ version that has it"}},
    {"atomic atomic_ref atomic_signal_fence atomic_thread_fence memory_order* "
     "thread_scope*",
     "atomic* memory_order*",
     "atomic std/atomic",
     {AtomicHeader, ""}},
    {"ceil_div maximum minimum proclaim_return_type round_down round_up",
     "*",
     "bit cmath functional numeric type_traits utility version std/*",
     {StdHeader, ""}}};

static std::optional<Counterpart> lookUp(StringRef Name,
                                         StringLiteral Family::*List) {
  for (const Family &F : Families)
    for (StringRef Pattern : llvm::split(F.*List, ' '))
      if (Pattern.consume_back("*") ? Name.starts_with(Pattern)
                                    : Name == Pattern)
        return F.Becomes;
  return std::nullopt;
}

std::optional<Counterpart> findHeader(StringRef Path) {
  if (!Path.consume_front("cuda/") || Path.empty())
    return std::nullopt;
  return lookUp(Path, &Family::Headers);
}

std::optional<Counterpart> findHeader(const Include &I, const SyntaxFile &File,
                                      const SourceTree &Tree) {
  std::optional<Counterpart> Becomes = findHeader(I.path());
  return Becomes && Tree.resolve(File, I) ? std::nullopt : Becomes;
}

/// Whether libcu++ is included, by name or through a library that is built on
/// it.
static bool isIncluded(const TranslationUnit &Unit) {
  return llvm::any_of(Unit.files(), [&](const SyntaxFile *File) {
    return llvm::any_of(File->directives().Includes, [&](const Include &I) {
      const std::string Header = portable::headerOf(I);
      StringRef Path = Header;
      return findHeader(I, *File, Unit.tree()) ||
             I.path().contains("hipshift/cuda/") || Path.starts_with("cub/") ||
             Path.starts_with("thrust/") ||
             Path.starts_with("cooperative_groups") ||
             Path == "cuda_pipeline.h" || Path.contains("hipshift/cuda_");
    });
  });
}

/// Whether the project declares \p Name in a `cuda` namespace of its own.
static bool isProjectMember(StringRef Name, const TranslationUnit &Unit) {
  return llvm::any_of(Unit.declarations(Name), [](const Declaration &D) {
    return D.In && D.In->Name.ends_with("cuda");
  });
}

static Reference inStd(const Token *Namespace, const Token &Name) {
  return {
      Namespace, &Name, true,
      lookUp(Name.Text, &Family::InStd).value_or(Counterpart{StdHeader, ""})};
}

/// What has become of `device::` or `ptx::` at \p Inner, if that depends on the
/// name that follows.
static std::optional<Counterpart> inInnerNamespace(const Token &Inner) {
  const StringRef Name = Inner.next().is("::") ? Inner.next(2).Text : "";
  if (Inner.is("device") &&
      (Name.starts_with("barrier_") || Name == "memcpy_async_tx"))
    return Counterpart{BarrierHeader, ""};
  if ((Inner.is("device") && Name == "experimental") ||
      (Inner.is("ptx") &&
       (Name.contains("bulk") || Name.contains("tensormap"))))
    return BulkCopies;
  if (Inner.is("ptx") && Name.contains("cluster"))
    return Clusters;
  return std::nullopt;
}

/// \p Name follows `cuda::`, or an alias of it if \p Namespace is null.
static std::optional<Reference>
inCuda(const Token *Namespace, const Token &Name, const TranslationUnit &Unit) {
  if (Name.is("std"))
    return inStd(Namespace, Name.next().is("::") ? Name.next(2) : Name);
  // A macro may supply the name.
  const Words All = Expander(Unit).expand(
      toWords(tokensFrom(Name, Name.next().afterGroup().previous())));
  const StringRef Text = All.empty() ? StringRef() : All.front().Text;
  std::optional<Counterpart> Found = inInnerNamespace(Name);
  if (!Found)
    Found = lookUp(Text, &Family::InCuda);
  bool IsDistinctive = Text.starts_with("thread_scope") ||
                       Text.starts_with("memory_order") ||
                       Text.starts_with("atomic");
  if (!Name.isIdentifier() || !Found || isProjectMember(Text, Unit) ||
      !(IsDistinctive || isIncluded(Unit)))
    return std::nullopt;
  return Reference{Namespace, &Name, false, *Found};
}

std::vector<Reference> findReferences(RuleContext &Ctx) {
  std::vector<Reference> Found;
  const SyntaxFile &File = Ctx.file();
  const TranslationUnit &Unit = Ctx.unit();
  auto Add = [&](std::optional<Reference> R) {
    if (R && Ctx.isOpen(*R->Name))
      Found.push_back(*R);
  };
  for (const Token *Use : File.uses("cuda")) {
    if (isQualified(*Use) || !warp::isCode(*Use, File))
      continue;
    if (Use->next().is("::"))
      Add(inCuda(Use, Use->next(2), Unit));
    else if (isUsedAsNamespace(*Use, Unit) && Ctx.isVendorName(*Use) &&
             isIncluded(Unit))
      Add(Reference{Use, Use, false, {AtomicHeader, ""}});
  }
  for (const Token *Name : findQualifiedNames("cuda", Unit))
    if (!Name->previous(2).is("cuda"))
      Add(inCuda(nullptr, *Name, Unit));
  for (const Token *Name : findQualifiedNames("cuda::std", Unit))
    if (!Name->previous(2).is("std"))
      Add(inStd(nullptr, *Name));
  llvm::sort(Found, [](const Reference &A, const Reference &B) {
    return A.Name < B.Name;
  });
  return Found;
}

} // namespace hipshift::libcudacxx
