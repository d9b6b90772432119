//===- Mappings.h - CUDA's names and headers, and HIP's ---------*- C++ -*-===//
//
// The tables themselves are the data files beside this header. README.md
// describes their format, and how they are checked.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_MAPPINGS_MAPPINGS_H
#define HIPSHIFT_MAPPINGS_MAPPINGS_H

#include "Support/LLVM.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/VersionTuple.h"
#include <bitset>
#include <optional>
#include <vector>

namespace hipshift {

enum class NameKind { Function, Type, Enumerator, Macro, Field };

struct NameMapping {
  /// A field is named with its struct, as in "cudaDeviceProp.clockRate".
  StringRef Cuda;
  /// Empty if no ROCm release has a counterpart. "hipshift::..." is declared by
  /// one of our support headers.
  StringRef Hip;
  NameKind Kind;
  llvm::VersionTuple Since; ///< The first ROCm release with Hip.
  StringRef Library;        ///< "runtime", "driver", "cuBLAS", ...
  /// The header that declares Hip, if the translated includes may not.
  StringRef Header;
  /// What to do instead where Hip is missing, else a caveat or nothing.
  StringRef Advice;

  bool isAvailable(llvm::VersionTuple Rocm) const {
    return !Hip.empty() && Since <= Rocm;
  }
};

struct HeaderMapping {
  enum class Action { Rename, Drop, Unsupported };

  StringRef Cuda; ///< A final '*' stands for any rest of a path.
  Action What;
  /// Without delimiters. "hipshift/..." is one of our support headers.
  StringRef Hip;
  llvm::VersionTuple Since;
  /// Macros that must be defined before Hip is included.
  SmallVector<StringRef, 0> Defines;
  StringRef Advice;
  /// Set if every name of this library is unsupported. The rule
  /// library-unsupported reports such a library once per file.
  StringRef MissingLibrary;
};

/// A form of call whose arguments HIP takes differently, such as
/// `cudaFuncSetAttribute(kernel, ...) -> ((const void *)kernel, ...)`.
struct CallMapping {
  StringRef Cuda;
  SmallVector<StringRef, 0> Parameters;
  /// Empty if the function is renamed as usual.
  StringRef Hip;
  /// Empty if HIP has no such form.
  SmallVector<StringRef, 0> Arguments;
  /// If any: the form applies only in "C", or where one of these names is used.
  SmallVector<StringRef, 0> Conditions;
  StringRef Header;
  StringRef Advice;
};

/// Who implements textures, surfaces and arrays.
enum class Textures {
  Hardware,
  Software,
  /// And the 3-D copies, which take arrays and pointers alike, may meet one.
  SoftwareWithArrays
};

class Mappings {
public:
  Mappings();

  void chooseTextures(Textures Choice);
  bool hasSoftwareTextures() const { return !Overlay.empty(); }
  /// The rows that the choice puts in place of the usual ones.
  ArrayRef<NameMapping> textureNames() const { return Overlay; }

  const NameMapping *findName(StringRef Cuda) const;
  /// The row of \p Cuda among names(), whatever the choice of textures.
  const NameMapping *findUsualName(StringRef Cuda) const;
  /// What may follow `struct` or `enum`, where HIP's name for the type \p Cuda
  /// is a mere typedef. Empty for any other name.
  StringRef findTag(StringRef Cuda) const { return Tags.lookup(Cuda); }
  /// \p Cuda is spelled as in an #include, without its delimiters.
  std::optional<HeaderMapping> findHeader(StringRef Cuda) const;

  /// In the order in which to try them.
  ArrayRef<CallMapping> findCalls(StringRef Cuda) const;

  ArrayRef<NameMapping> names() const { return Names; }
  /// The fields among names().
  ArrayRef<const NameMapping *> fields() const { return Fields; }
  ArrayRef<HeaderMapping> headers() const { return Headers; }

private:
  llvm::BumpPtrAllocator AdviceText;
  std::vector<HeaderMapping> Headers;
  std::vector<NameMapping> Names;
  llvm::DenseMap<StringRef, SmallVector<CallMapping, 0>> Calls;
  std::vector<const NameMapping *> Fields;
  std::vector<NameMapping> Overlay;
  llvm::DenseMap<StringRef, unsigned> NameIndex, OverlayIndex;
  /// The first two letters of the names. They turn most of a program's away.
  std::bitset<1 << 16> Beginnings;
  llvm::DenseMap<StringRef, StringRef> Tags;
};

} // namespace hipshift

#endif // HIPSHIFT_MAPPINGS_MAPPINGS_H
