//===- ProjectSkipped.cpp - CUDA that a run leaves out --------------------===//

#include "Core/Rule.h"

namespace hipshift::rules {

extern const Rule ProjectSkipped{
    .Id = "project-skipped",
    .Summary = "Reports a file that holds CUDA and is not translated",
    .Documentation = R"(
Some files are not the run's to rewrite: those that git ignores, those of a
submodule, and those behind a link that leaves the inputs. Others are not known to be
sources, since their extension is unknown, no source includes them and no build file
names them. If such a file holds CUDA, the port is not whole.

Name the file or its folder on the command line to have it translated. Exclude it to
accept it as it is. A submodule gets one finding.
)",
    // No rule reads such a file: see Engine/SkippedFiles.cpp.
    .Check = [](RuleContext &) {},
};

} // namespace hipshift::rules
