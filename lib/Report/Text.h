//===- Text.h - Findings for people -----------------------------*- C++ -*-===//

#ifndef HIPSHIFT_REPORT_TEXT_H
#define HIPSHIFT_REPORT_TEXT_H

#include "Engine/Translation.h"

namespace hipshift {

/// Prints `file:line:col: error: text [rule-id]`, the line, and a caret.
void printFinding(raw_ostream &Out, StringRef Name, const SourceFile &File,
                  const Finding &F);

void printProblem(raw_ostream &Out, const FileProblem &Problem);

/// Prints the warnings and errors of every file.
void printFindings(raw_ostream &Out, const Translation &T);

/// Whether any finding is an error.
bool reportsErrors(const Translation &T);

/// Prints the folders and the numbers of sources that were left out, and why.
void printSkipped(raw_ostream &Out, const Translation &T);

/// A file's name, made unable to start a line or a command in a log.
std::string printable(StringRef Text);

/// "1 file", "2 files".
std::string counted(size_t Count, StringRef Noun);

} // namespace hipshift

#endif // HIPSHIFT_REPORT_TEXT_H
