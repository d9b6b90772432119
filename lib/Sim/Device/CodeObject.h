//===- CodeObject.h - Finding the bitcode in a GPU binary -------*- C++ -*-===//

#ifndef HIPSHIFT_SIM_DEVICE_CODEOBJECT_H
#define HIPSHIFT_SIM_DEVICE_CODEOBJECT_H

#include "Sim/Device/Stop.h"
#include <vector>

namespace hipshift::sim {

/// Most of HIP's functions take an image with no size.
constexpr size_t UnknownSize = size_t(1) << 40;

constexpr StringLiteral NoBitcodeMessage =
    "the device code holds no LLVM bitcode; build it under 'hipshift "
    "simulate', "
    "or with -foffload-lto -Xoffload-linker "
    "--plugin-opt=-lto-embed-bitcode=post-merge-pre-opt";

/// The code for one GPU: bitcode, or an ELF file.
struct CodeObject {
  StringRef Bytes;
  /// As an offload bundle names it, such as "gfx942". Empty with no bundle.
  StringRef Processor;
};

/// The entries of an offload bundle, or else the image itself. Nothing if it is
/// no GPU binary, or is cut short.
std::vector<CodeObject> readCodeObjects(const char *Image,
                                        size_t Size = UnknownSize);

/// Stops the run if there is only machine code.
StringRef bitcodeOf(const CodeObject &Object);

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_DEVICE_CODEOBJECT_H
