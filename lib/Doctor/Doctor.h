//===- Doctor.h - Explaining a machine's set-up -----------------*- C++ -*-===//

#ifndef HIPSHIFT_DOCTOR_DOCTOR_H
#define HIPSHIFT_DOCTOR_DOCTOR_H

#include "Settings/Precedence.h"
#include "Toolchain/Toolchain.h"

namespace hipshift {

struct Diagnosis {
  struct Problem {
    /// An error stops a build or a run for AMD; a warning may.
    bool IsError;
    std::string What, Remedy;
  };

  /// What was found, under a label each.
  std::vector<std::pair<StringRef, std::string>> Facts;
  std::vector<Problem> Problems;

  void note(StringRef Label, const Twine &Text) {
    Facts.emplace_back(Label, Text.str());
  }
  void error(const Twine &What, const Twine &Remedy) {
    Problems.push_back({true, What.str(), Remedy.str()});
  }
  void warn(const Twine &What, const Twine &Remedy) {
    Problems.push_back({false, What.str(), Remedy.str()});
  }
  bool hasErrors() const {
    return llvm::any_of(Problems, [](const Problem &P) { return P.IsError; });
  }
  void print(raw_ostream &Out) const;
};

/// \p Project is a file or folder whose needs count too, or empty.
Diagnosis diagnose(StringRef Project, const ToolchainFlags &Toolchains,
                   const Overrides &Flags);

} // namespace hipshift

#endif // HIPSHIFT_DOCTOR_DOCTOR_H
