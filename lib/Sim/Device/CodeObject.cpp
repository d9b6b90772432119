//===- CodeObject.cpp - Finding the bitcode in a GPU binary ---------------===//

#include "Sim/Device/CodeObject.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/DataExtractor.h"

namespace hipshift::sim {

constexpr StringLiteral BitcodeMagic = "BC\xC0\xDE",
                        BundleMagic = "__CLANG_OFFLOAD_BUNDLE__";

/// Reads no further than the first byte that differs.
static bool hasMagic(StringRef Image, StringRef Magic) {
  return Image.size() >= Magic.size() &&
         // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage)
         std::strncmp(Image.data(), Magic.data(), Magic.size()) == 0;
}

/// Bitcode is a magic number and a series of blocks that state their lengths,
/// of which the string table is the last. Empty if it is cut short.
static StringRef delimitBitcode(StringRef Image) {
  DataExtractor Data(Image, /*IsLittleEndian=*/true, /*AddressSize=*/8);
  uint64_t End = BitcodeMagic.size();
  for (unsigned Block = 0; Block != bitc::STRTAB_BLOCK_ID;) {
    uint32_t Header = Data.getU32(&End);
    if ((Header & 3) != bitc::ENTER_SUBBLOCK)
      return {};
    Block = Header >> 2 & 0xff;
    uint64_t Words = Data.getU32(&End);
    End += 4 * Words;
  }
  return End <= Image.size() ? Image.take_front(End) : StringRef();
}

/// After a count come each entry's offset, size and name.
static std::vector<CodeObject> readBundle(StringRef Image) {
  DataExtractor Data(Image, /*IsLittleEndian=*/true, /*AddressSize=*/8);
  DataExtractor::Cursor At(BundleMagic.size());
  std::vector<CodeObject> Entries;
  for (uint64_t Left = Data.getU64(At); Left && At; --Left) {
    uint64_t Offset = Data.getU64(At), Size = Data.getU64(At);
    StringRef Name = Data.getBytes(At, Data.getU64(At));
    StringRef Bytes = Image.substr(Offset, Size);
    if (Name.contains("amdgcn") && Bytes.size() == Size)
      Entries.push_back(
          {Bytes, Name.substr(Name.find("gfx")).split(':').first});
  }
  consumeError(At.takeError());
  return Entries;
}

std::vector<CodeObject> readCodeObjects(const char *Image, size_t Size) {
  StringRef Bytes(Image, Size);
  if (hasMagic(Bytes, BundleMagic))
    return readBundle(Bytes);
  if (hasMagic(Bytes, ELF::ElfMagic) ||
      (hasMagic(Bytes, BitcodeMagic) && !delimitBitcode(Bytes).empty()))
    return {{Bytes}};
  return {};
}

/// The bitcode that the linker left beside a GPU's machine code, if it did.
static StringRef embeddedBitcode(StringRef Bytes) {
  auto File = expectedToOptional(object::ELF64LEFile::create(Bytes));
  auto Sections = File ? expectedToOptional(File->sections()) : std::nullopt;
  if (Sections)
    for (const auto &Section : *Sections)
      if (expectedToOptional(File->getSectionName(Section)) == ".llvmbc")
        return Bytes.substr(Section.sh_offset, Section.sh_size);
  return {};
}

StringRef bitcodeOf(const CodeObject &Object) {
  StringRef Bytes = hasMagic(Object.Bytes, ELF::ElfMagic)
                        ? embeddedBitcode(Object.Bytes)
                        : Object.Bytes;
  if (!hasMagic(Bytes, BitcodeMagic))
    stop(NoBitcodeMessage);
  StringRef Bitcode = delimitBitcode(Bytes);
  if (Bitcode.empty())
    stop("cannot read the device code: the bitcode is cut short");
  return Bitcode;
}

} // namespace hipshift::sim
