//===- NvccFlags.h - nvcc's flags, and Clang's for HIP ----------*- C++ -*-===//

#ifndef HIPSHIFT_BUILD_NVCCFLAGS_H
#define HIPSHIFT_BUILD_NVCCFLAGS_H

#include "Core/Finding.h"

namespace hipshift {

/// What becomes of one flag, which may take up two words.
struct FlagChange {
  size_t First;
  size_t Count;
  /// Absent if the flag stays, empty if it goes.
  std::optional<SmallVector<std::string, 1>> Replacement;
  Severity Level = Severity::Translated;
  std::string Message; ///< Of a warning or an error.
  /// Set if the error does not arise with the stand-in for nvcc.
  bool NeedsNvcc = false;
};

/// The items of a flag's value, as nvcc splits it. Escapes stay.
SmallVector<StringRef> splitNvccList(StringRef Value);

/// Whether one of \p Words is a flag that no other program takes.
bool hasNvccFlag(ArrayRef<StringRef> Words);

/// Translates flags and "-l" libraries. A word holds a '$' where a part of it
/// is computed. Flags that other programs take too, such as "-G", change only
/// if \p ForNvcc is set.
std::vector<FlagChange> translateFlags(ArrayRef<StringRef> Words, bool ForNvcc);

/// The same for a whole command line of nvcc's. \p Warn gets the messages.
std::vector<std::string>
translateCommandLine(ArrayRef<std::string> Words,
                     llvm::function_ref<void(const Twine &)> Warn);

/// The host compiler's flags that would change results if Clang applied them to
/// device code too. One that ends in '=' takes any value.
ArrayRef<StringRef> hostOnlyFlags();

/// What stands in the place of \p Flag, a flag of the host compiler, to keep it
/// from device code. Empty if it may stay as it is.
SmallVector<std::string, 1> confineToHost(StringRef Flag);

/// Like translateFlags, and confines the flags that stand without -Xcompiler
/// too. For lists that only nvcc gets, and that no script of ours sees later.
std::vector<FlagChange> translateAndConfineFlags(ArrayRef<StringRef> Words);

/// Whether HIP code needs a later C++ than this one, which is given as "14".
bool isOutdatedStandard(StringRef Year);
/// The C++ standard that ROCm's libraries and our support headers need.
constexpr StringLiteral HipStandard = "17";

constexpr StringLiteral RelocatableCodeFlag = "-fgpu-rdc";
/// Gives the next flag to host code alone.
constexpr StringLiteral HostOnlyPrefix = "-Xarch_host";

} // namespace hipshift

#endif // HIPSHIFT_BUILD_NVCCFLAGS_H
