//===- CMakeTranslator.h - How one command reads in a HIP build -*- C++ -*-===//

#ifndef HIPSHIFT_BUILD_CMAKETRANSLATOR_H
#define HIPSHIFT_BUILD_CMAKETRANSLATOR_H

#include "Build/CMakeProject.h"
#include "Build/CMakeWords.h"
#include "Build/Statements.h"
#include "Build/Toolkit.h"

namespace hipshift {

class CMakeTranslator {
public:
  /// The changes go into \p Result.
  CMakeTranslator(const CMakeCommand &Command, const CMakeProject &Project,
                  bool IsPortable, Statement &Result)
      : Command(Command), Project(Project), IsPortable(IsPortable),
        Result(Result), Changes(Result.Changes) {}

  void translate();
  /// After translate(): whether no edit gives the command a HIP form.
  bool mustRunAsItIs() const;
  /// In place of translate(): makes fixed paths lead to the toolkit's stand-in.
  void leadToStandIn();

  /// The packages that must be found before the command runs.
  ArrayRef<StringRef> packages() const { return Packages; }
  /// Whether it enables the language or looks for the toolkit.
  bool startsHip() const { return StartsHip; }
  /// Whether it relies on hipshift/hip.cmake in some other way.
  bool usesSupport() const { return UsesSupport; }

private:
  // CMakeCommands.cpp
  bool onlyConfiguresCuda() const;
  void translateLanguage();
  void translateToolkitPackage();
  void translateOtherPackage();
  void translateFindCudaCommand();
  void translateProperties();
  void translateCondition();
  void checkCustomCommand();
  void remove(const CMakeArgument &Argument);

  // CMakeFlags.cpp
  void translateFlags();
  void translateLibraryNames();
  void replaceFlag(const CMakeWord &Word, SmallVector<std::string, 1> Flags);

  // CMakeNames.cpp
  void translateNames(const CMakeArgument &Argument);
  void translateVariable(StringRef Name, StringRef Reference, StringRef Text);
  void translateGeneratorName(StringRef Name, StringRef Before);
  void translateToolkitTarget(StringRef Spelling);
  void translateTarget(StringRef Spelling, const Library &Found);
  void translateStandard(StringRef Year);
  void needPackage(const Library &Found);

  bool isCondition() const {
    return Command.isOneOf({"if", "elseif", "else", "endif"});
  }

  const CMakeCommand &Command;
  const CMakeProject &Project;
  bool IsPortable;
  Statement &Result;
  Rewrite &Changes;
  SmallVector<StringRef, 2> Packages;
  bool StartsHip = false;
  bool UsesSupport = false;
};

/// \p Name in upper case, if that is how \p Model spells its own.
std::string spelledLike(const CMakeCommand &Model, StringRef Name);

/// Whether "CUDA_" and "HIP_" followed by \p Suffix are the same setting.
bool isSharedSetting(StringRef Suffix);

} // namespace hipshift

#endif // HIPSHIFT_BUILD_CMAKETRANSLATOR_H
