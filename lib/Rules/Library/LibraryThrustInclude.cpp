//===- LibraryThrustInclude.cpp - Thrust's indirect includes --------------===//

#include "RuleKit/RuleContext.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift::rules {

/// Headers that NVIDIA's Thrust may include for its own use and rocThrust may
/// not, each with the names that it declares.
constexpr std::pair<StringLiteral, StringLiteral> Headers[] = {
    {"thrust/binary_search.h",
     "binary_search equal_range lower_bound upper_bound"},
    {"thrust/count.h", "count count_if"},
    {"thrust/device_free.h", "device_free"},
    {"thrust/device_malloc.h", "device_malloc"},
    {"thrust/device_malloc_allocator.h", "device_malloc_allocator"},
    {"thrust/extrema.h", "max_element min_element minmax_element"},
    {"thrust/gather.h", "gather gather_if"},
    {"thrust/inner_product.h", "inner_product"},
    {"thrust/iterator/constant_iterator.h",
     "constant_iterator make_constant_iterator"},
    {"thrust/iterator/discard_iterator.h",
     "discard_iterator make_discard_iterator"},
    {"thrust/partition.h", "partition stable_partition"},
    {"thrust/remove.h", "remove remove_copy remove_copy_if remove_if"},
    {"thrust/sequence.h", "sequence"},
    {"thrust/sort.h", "sort sort_by_key stable_sort stable_sort_by_key"},
    {"thrust/tabulate.h", "tabulate"},
    {"thrust/transform_reduce.h", "transform_reduce"},
    {"thrust/transform_scan.h",
     "transform_exclusive_scan transform_inclusive_scan"},
    {"thrust/unique.h", "unique unique_by_key unique_copy"},
};

static bool isIncluded(const RuleContext &Ctx, StringRef Header) {
  for (const SyntaxFile *File : Ctx.unit().files())
    for (const Include &I : File->directives().Includes)
      if (I.path() == Header)
        return true;
  return false;
}

static void check(RuleContext &Ctx) {
  if (Ctx.file().uses("thrust").empty())
    return;
  for (auto [Header, Names] : Headers)
    for (StringRef Name : llvm::split(Names, ' ')) {
      ArrayRef<const Token *> Uses = Ctx.file().uses(Name);
      const auto *Use = llvm::find_if(Uses, [](const Token *T) {
        return T->previous().is("::") && T->previous(2).is("thrust");
      });
      if (Use == Uses.end() || isIncluded(Ctx, Header))
        continue;
      // Thrust may be missing from the builds that skip this code.
      if (!Ctx.file().branchOf(**Use))
        Ctx.rewrite((*Use)->Range,
                    "'thrust::" + Name +
                        "' relies on another header to include <" + Header +
                        ">",
                    Fix().include(Header));
    }
}

extern const Rule LibraryThrustInclude{
    .Id = "library-thrust-include",
    .Summary = "Includes the Thrust headers that came only with other headers",
    .Documentation = R"(
NVIDIA's `thrust/sort.h` happens to include `thrust/sequence.h`, and programs
come to rely on such things. rocThrust's headers include other ones, so an
algorithm's own header is added where nothing names it.

```cuda
#include <thrust/sequence.h>  // added
#include <thrust/sort.h>
thrust::sequence(first, last);
```
)",
    .Check = check,
};

} // namespace hipshift::rules
