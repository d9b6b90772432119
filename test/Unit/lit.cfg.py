"""Makes each GoogleTest case of this folder a test."""

from pathlib import Path

import lit.formats

folder = Path(config.build_dir) / "test/Unit"
if not (folder / "UnitTests").exists():
    lit_config.fatal(f"no UnitTests in {folder}; run tools/dev test, which installs GoogleTest")

config.name = "unit"
config.test_format = lit.formats.GoogleTest(".", "Tests")
config.test_source_root = config.test_exec_root = str(folder)
