//===- CMakeNames.cpp - Variables, targets and generator expressions ------===//

#include "Build/CMakeTranslator.h"
#include "Build/NvccFlags.h"
#include "llvm/ADT/StringSwitch.h"

namespace hipshift {

static constexpr StringLiteral Rocm = "${ROCM_PATH}";

bool isSharedSetting(StringRef Suffix) {
  return Suffix.starts_with("FLAGS") || Suffix.starts_with("IMPLICIT_") ||
         llvm::is_contained({"STANDARD", "STANDARD_REQUIRED", "EXTENSIONS",
                             "VISIBILITY_PRESET", "COMPILER",
                             "COMPILER_LAUNCHER", "COMPILER_LOADED",
                             "COMPILER_WORKS"},
                            Suffix);
}

/// The variable that does the work of \p Name in a HIP build. May be empty.
static std::string renamedVariable(StringRef Name) {
  if (Name == "CUDA_FOUND" || Name == "CUDAToolkit_FOUND")
    return "hip_FOUND";
  if (Name.consume_front("CUDA_NVCC_FLAGS"))
    return ("HIP_HIPCC_FLAGS" + Name).str();
  if (Name.consume_front("CMAKE_CUDA_") && isSharedSetting(Name))
    return ("CMAKE_HIP_" + Name).str();
  return {};
}

/// The folder below ROCm that the variable stands for. May be empty.
static StringRef folderOf(StringRef Name) {
  return llvm::StringSwitch<StringRef>(Name)
      .Cases({"CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES", "CUDA_INCLUDE_DIRS",
              "CUDA_TOOLKIT_INCLUDE", "CUDAToolkit_INCLUDE_DIRS",
              "CUDAToolkit_INCLUDE_DIR"},
             "/include")
      .Case("CUDAToolkit_LIBRARY_DIR", "/lib")
      .Case("CUDAToolkit_BIN_DIR", "/bin")
      .Default("");
}

/// The library that one of FindCUDA's variables holds.
static const Library *libraryOf(StringRef Name) {
  if (Name == "CUDA_LIBRARIES")
    return findLibrary("cudart");
  if (!Name.consume_front("CUDA_") ||
      !(Name.consume_back("_LIBRARY") || Name.consume_back("_LIBRARIES")))
    return nullptr;
  const Library *Found = findLibrary(Name);
  return Found ? Found : findLibrary(Name.lower());
}

void CMakeTranslator::needPackage(const Library &Found) {
  bool IsFound = Found.Package == "hip" && Project.FindsToolkit;
  if (!Found.Package.empty() && !IsFound &&
      !llvm::is_contained(Packages, Found.Package))
    Packages.push_back(Found.Package);
  UsesSupport = true;
}

void CMakeTranslator::translateTarget(StringRef Spelling,
                                      const Library &Found) {
  if (isCondition()) {
    // No finding: the test may be there because the library is optional.
    if (Found.Advice.empty())
      Changes.replace(Spelling, Spelling.starts_with("CUDA::") ? "hip::host"
                                                               : "hip_FOUND");
  } else if (!Found.Advice.empty()) {
    Changes.report(Severity::Error, Spelling,
                   Found.unsupportedMessage(Spelling));
  } else if (Found.Hip.empty()) {
    Changes.removeWord(Changes.spanOf(Spelling));
  } else {
    Changes.replace(Spelling, Found.linkItem());
    needPackage(Found);
  }
}

void CMakeTranslator::translateToolkitTarget(StringRef Spelling) {
  assert(Spelling.starts_with("CUDA::"));
  if (Project.OwnNames.contains(Spelling))
    return;
  if (const Library *Found = findLibrary(Spelling.split("::").second))
    translateTarget(Spelling, *Found);
  else if (!isCondition())
    Changes.report(Severity::Error, Spelling,
                   "ROCm has no counterpart of '" + Spelling +
                       "'; leave it out of the AMD build");
}

void CMakeTranslator::translateStandard(StringRef Year) {
  if (isOutdatedStandard(Year))
    Changes.replace(Year, HipStandard);
}

/// \p Reference is "${NAME}", "$ENV{NAME}", or the name if it stands bare. It
/// lies in the argument \p Text.
void CMakeTranslator::translateVariable(StringRef Name, StringRef Reference,
                                        StringRef Text) {
  bool IsBare = Name == Reference;
  bool IsRead = !IsBare || isCondition();
  if (Project.namesToolkit(Name) && IsRead) {
    UsesSupport = true;
    if (IsBare)
      Changes.replace(Name, "ROCM_PATH");
    else
      moveToRocm(Text, Reference, Rocm, Changes);
    return;
  }
  if (Reference.starts_with("$ENV"))
    return;

  if (std::string New = renamedVariable(Name); !New.empty()) {
    Changes.replace(Name, New);
    if (Name == "CMAKE_CUDA_STANDARD" && Command.Name == "set" && IsBare)
      translateStandard(Command.argument(1));
    return;
  }
  if (!IsRead)
    return;
  if (Name == "CMAKE_CUDA_ARCHITECTURES") {
    Changes.replace(Name, "CMAKE_HIP_ARCHITECTURES");
    bool ReadsNumbers = isCondition() ? Command.Spelling.contains("LESS") ||
                                            Command.Spelling.contains("GREATER")
                                      : Command.Name != "message";
    if (ReadsNumbers && Command.Name != "else" && Command.Name != "endif")
      Changes.needNvcc(Severity::Warning, Name,
                       "HIP's architectures are names such as 'gfx942', not "
                       "numbers; check this use");
    return;
  }
  if (Project.Assigned.contains(Name))
    return;
  if (StringRef Folder = folderOf(Name); !Folder.empty()) {
    Changes.replace(Reference, IsBare ? "ROCM_PATH" : (Rocm + Folder).str());
    UsesSupport = true;
  } else if (const Library *Found = libraryOf(Name)) {
    if (!Command.isOneOf({"message", "link_directories"}))
      translateTarget(Reference, *Found);
  } else if ((Name.starts_with("CMAKE_CUDA_") ||
              Name.starts_with("CUDAToolkit_")) &&
             !Name.contains("_VERSION") && !Name.ends_with("_COMPILER_ID") &&
             !isCondition() && !Name.contains("NVCC") &&
             Command.Name != "message") {
    Changes.needNvcc(Severity::Warning, Name,
                     "'" + Name + "' is empty in a HIP build; check this use");
  }
}

/// \p Before is the argument up to \p Name.
void CMakeTranslator::translateGeneratorName(StringRef Name, StringRef Before) {
  size_t Open = Before.rfind("$<");
  if (Open == StringRef::npos || Before.substr(Open).contains('>'))
    return;
  StringRef Query = Before.substr(Open + 2).split(':').first;
  bool AsksId = Query.ends_with("LANG_AND_ID");
  if (Name == "CUDA" && (AsksId || Query.ends_with("_LANGUAGE")))
    Changes.replace(Name, "HIP");
  else if (Name == "NVIDIA" && (AsksId || Query == "CUDA_COMPILER_ID"))
    Changes.replace(Name, "Clang");
  else if (Name == "CUDA_COMPILER_ID" && Query.empty())
    Changes.replace(Name, "HIP_COMPILER_ID");
  else if (Name == "CUDA_COMPILER_VERSION" && Query.empty())
    Changes.needNvcc(Severity::Warning, Name,
                     "a HIP build has no CUDA compiler; check this test");
}

void CMakeTranslator::translateNames(const CMakeArgument &Argument) {
  StringRef Text = Argument.Text;
  bool IsProse = Command.isOneOf({"message", "option"});
  for (StringRef Name : namesIn(Text)) {
    if (Changes.touches(Changes.spanOf(Name)))
      continue;
    StringRef Before = textBefore(Name, Text);
    StringRef After = Text.drop_front(Before.size() + Name.size());
    auto Widened = [&](size_t Left, size_t Right) {
      return Text.substr(Before.size() - Left, Left + Name.size() + Right);
    };
    if (Before.ends_with("${") && After.starts_with("}"))
      translateVariable(Name, Widened(strlen("${"), 1), Text);
    else if (Before.ends_with("${") && !renamedVariable(Name).empty())
      Changes.replace(Name, renamedVariable(Name)); // It goes on in a "${".
    else if (Before.ends_with("$ENV{") && After.starts_with("}"))
      translateVariable(Name, Widened(strlen("$ENV{"), 1), Text);
    else if (IsProse)
      continue;
    else if (Name.starts_with("cuda_std_"))
      Changes.replace(Name, "hip_std_" + (isOutdatedStandard(Name.take_back(2))
                                              ? StringRef(HipStandard)
                                              : Name.take_back(2)));
    else if (Name == Text || (Before.empty() && After.starts_with("${") &&
                              !renamedVariable(Name).empty()))
      translateVariable(Name, Name, Text);
    else if (Before.ends_with("CUDA::"))
      translateToolkitTarget(Widened(strlen("CUDA::"), 0));
    else
      translateGeneratorName(Name, Before);
  }
  if (!IsProse)
    UsesSupport |= translateToolkitPaths(Text, Rocm, Changes);
}

} // namespace hipshift
