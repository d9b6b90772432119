version: 1
arch: [gfx942]
exclude: [legacy.hip]
baseline: baseline.json
fail-on: warning
rules:
  leftover-macro: off
