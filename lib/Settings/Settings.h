//===- Settings.h - A project's .hipshift.yaml ------------------*- C++ -*-===//
//
// The file's contents. Precedence.h combines them with flags and the
// environment. docs/settings.md describes the keys.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SETTINGS_SETTINGS_H
#define HIPSHIFT_SETTINGS_SETTINGS_H

#include "Core/Finding.h"
#include "Core/Rule.h"
#include <map>

namespace hipshift {

enum class OutputStyle { Hip, Portable };
enum class RuleLevel { Off, Warning, Error };

/// What the file leaves out is empty. Paths are absolute.
struct Settings {
  static constexpr StringLiteral FileName = ".hipshift.yaml";

  /// Empty if there is no file.
  std::string Path;

  std::optional<OutputStyle> Style;
  std::string Architectures; ///< As --arch takes them.
  std::string Rocm;
  std::optional<bool> HasHardwareTextures;
  std::vector<std::string> IncludeDirs;
  std::vector<std::string> Defines;
  /// Globs for discover(), which hold wherever the inputs start.
  std::vector<std::string> Excludes;
  bool Rename = false;
  std::map<std::string, std::string, std::less<>> Names, Headers;

  /// By rule id, with the globs expanded.
  std::map<std::string, RuleLevel, std::less<>> Rules;
  std::optional<Severity> FailOn; ///< Warning or Error.
  std::string Baseline;

  /// The level that the project gives a rule, if it gives one.
  std::optional<RuleLevel> levelOf(StringRef RuleId) const;
  /// Whether \p File is excluded, or lies in a folder that is.
  bool excludes(StringRef File) const;

  /// A mistake is an error that starts with "file:line:column". \p Known are
  /// the rules that the file may name.
  static Expected<Settings> read(StringRef Path, ArrayRef<const Rule *> Known);
  /// Reads the nearest file at or above \p Inputs, which need not exist. It is
  /// an error if they lead to different files, but not if there is none.
  static Expected<Settings> find(ArrayRef<std::string> Inputs,
                                 ArrayRef<const Rule *> Known);
};

} // namespace hipshift

#endif // HIPSHIFT_SETTINGS_SETTINGS_H
