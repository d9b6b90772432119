# The whole tree is checked, since a header means what the files that include it mean.
- id: hipshift-check
  name: hipshift check
  description: Finds leftover CUDA, wavefront bugs, and what would block a port to HIP.
  entry: hipshift check --default-path=.
  language: system
  pass_filenames: false
  files: '\.(cu|cuh|hip|c|cc|cpp|cxx|h|hh|hpp|hxx|inc|inl|icc|in|cmake|mk)$|(^|/)(CMakeLists\.txt|Makefile|setup\.py|\.hipshift\.yaml)$'
