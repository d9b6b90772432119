from pathlib import Path

DOUBLINGS = "#define M0 1\n" + "".join(f"#define M{n + 1} M{n} + M{n}\n" for n in range(60))
TROUBLE = {
    "crash": "#pragma clang __debug crash",
    "expansion": DOUBLINGS + "#if M60\n#endif",
    "overflow": "n += " + "!" * 200_000 + "0;",
    "sound": "",
}

Path("in").mkdir()
for name, trouble in TROUBLE.items():
    Path("in", name + ".cu").write_text(f"""
constexpr unsigned bits(int n) {{
{trouble}
  return n ? bits(n - 1) * 2 + 1 : 0;
}}
constexpr unsigned every = bits(32);
__device__ int first(int v) {{
  return __shfl_sync(every, v, 0);
}}
""")
