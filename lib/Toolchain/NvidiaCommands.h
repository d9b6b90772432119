//===- NvidiaCommands.h - Command lines of nvcc -----------------*- C++ -*-===//

#ifndef HIPSHIFT_TOOLCHAIN_NVIDIACOMMANDS_H
#define HIPSHIFT_TOOLCHAIN_NVIDIACOMMANDS_H

#include "Source/SourceFile.h"
#include "Support/Process.h"
#include "Toolchain/Toolchain.h"

namespace hipshift {

/// \p Arch is as nvcc's -arch takes it. It and our other defaults give way to
/// what \p Flags say.
Command nvidiaCompileCommand(const NvidiaToolchain &Tools, StringRef Arch,
                             Language Lang, ArrayRef<std::string> Flags,
                             StringRef Source, StringRef Object);
Command nvidiaLinkCommand(const NvidiaToolchain &Tools, StringRef Arch,
                          ArrayRef<std::string> Objects,
                          ArrayRef<std::string> Flags, StringRef Executable);

/// The flags with which nvcc compiles and links HIP.
Command hipNvidiaFlags(const HipNvidiaHeaders &Headers);

/// Fails if \p Path has a character that a shell would interpret, since nvcc
/// pastes paths into shell commands.
Error checkPathForNvcc(StringRef Path);

} // namespace hipshift

#endif // HIPSHIFT_TOOLCHAIN_NVIDIACOMMANDS_H
