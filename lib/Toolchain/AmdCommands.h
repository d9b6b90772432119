//===- AmdCommands.h - Command lines of the AMD toolchain -------*- C++ -*-===//
//
// \p Flags come after our defaults, so that they win.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_TOOLCHAIN_AMDCOMMANDS_H
#define HIPSHIFT_TOOLCHAIN_AMDCOMMANDS_H

#include "Core/Target.h"
#include "Source/SourceFile.h"
#include "Support/Process.h"
#include "Toolchain/Toolchain.h"

namespace hipshift {

/// What every compile of HIP needs.
Command hipFlags(const AmdToolchain &Tools, const Architecture &Arch);
/// What every link needs.
Command amdLinkerFlags(const AmdToolchain &Tools);

/// Compiles \p Source to an object. C and C++ are host code, and \p Arch is not
/// used; any other language is HIP, with real device code for \p Arch.
Command amdCompileCommand(const AmdToolchain &Tools, const Architecture &Arch,
                          Language Lang, ArrayRef<std::string> Flags,
                          StringRef Source, StringRef Object);
Command amdLinkCommand(const AmdToolchain &Tools, ArrayRef<std::string> Objects,
                       ArrayRef<std::string> Flags, StringRef Executable);

/// The steps that compile HIP to an object with bitcode for device code. One of
/// them runs the real back end, which alone refuses inline PTX or too much LDS.
std::vector<Command> simulatorCompileCommands(const AmdToolchain &Tools,
                                              const Architecture &Arch,
                                              ArrayRef<std::string> Flags,
                                              StringRef Source,
                                              StringRef Object);
/// \p Simulator is what findSimulator gives.
Command simulatorLinkCommand(const AmdToolchain &Tools, StringRef Simulator,
                             ArrayRef<std::string> Objects,
                             ArrayRef<std::string> Flags, StringRef Executable);

} // namespace hipshift

#endif // HIPSHIFT_TOOLCHAIN_AMDCOMMANDS_H
